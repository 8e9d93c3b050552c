# A tag such as v0.2.0 builds the wheels, the command and the page, and drafts a release with them.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: auto
      - name: Try the wheel
        shell: bash
        run: |
          pip install dist/*.whl
          python -c "import qipan; assert qipan.place('queen', (8, 8)).value == 8"
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.os }}
          path: dist

  binaries:
    strategy:
      matrix:
        include:
          # A binary needs the glibc that it was built on, and Debian 12's is older than any runner's.
          - { os: ubuntu-latest, container: "rust:1-bookworm" }
          - { os: ubuntu-24.04-arm, container: "rust:1-bookworm" }
          - { os: macos-latest }
          - { os: windows-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - run: cargo install --locked --path . --root qipan
      - name: Try the command
        run: test "$(qipan/bin/qipan place rook examples/robots.txt --value)" = 4
      - name: Pack it
        run: |
          cp -r README.md LICENSE-* examples qipan
          mkdir dist
          tar -czf "dist/qipan-$(rustc --print host-tuple).tar.gz" --exclude '.crates*' qipan
      - uses: actions/upload-artifact@v6
        with:
          name: binary-${{ matrix.os }}
          path: dist

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo install wasm-bindgen-cli --version "$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' web/wasm/Cargo.toml)"
      - run: web/build
      - run: mkdir dist && tar -czf dist/qipan-page.tar.gz -C web/dist .
      - uses: actions/upload-artifact@v6
        with:
          name: page
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [wheels, binaries, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
