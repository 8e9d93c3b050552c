// Text as keyboards really type it.

/** A Chinese keyboard types ：，（ and full-width digits, which look just like the plain ones. */
export function plain(typed: string): string {
  return typed.normalize("NFKC").replaceAll("、", ",").replaceAll("。", ".");
}
