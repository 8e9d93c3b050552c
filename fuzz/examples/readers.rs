//! No input makes a reader panic, hang, or allocate by an unchecked header. The first byte picks the reader.

#![no_main]

use qipan::format::{self, CostFormat, GraphFormat, Request, Symbols};
use qipan::{Board, ExactCover, Piece, Question, Tile, TileSet, judge};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else { return };
    let (text, flag) = (format::decode(bytes).unwrap_or_default(), choice & 16 != 0);
    let (mut symbols, mut graph, mut costs) = (Symbols::default(), GraphFormat::default(), CostFormat::default());
    (symbols.fixed, graph.directed, costs.labels) = (if flag { "01@" } else { "" }.into(), flag, flag);
    match choice >> 5 {
        1 => (costs.pairs, graph.sizes) = (true, true),
        2 => (costs.row_labels, graph.undirected) = (true, true),
        3 => (costs.column_labels, graph.header) = (true, true),
        4 => (costs.matrix, graph.no_header) = (true, true),
        5 => (costs.nan_forbids, costs.maximize) = (true, true),
        _ => {}
    }
    let _ = match choice % 16 {
        0 => format::read_board(&text, &symbols).is_ok(),
        1 => format::read_regions(&text, Board::full(2, 2)).is_ok() | text.parse::<TileSet>().is_ok(),
        2 | 3 => format::read_graph(&text, graph).is_ok(),
        4..=7 => format::read_costs(std::io::Cursor::new(bytes), costs).is_ok(),
        8 => text.parse::<ExactCover>().is_ok(),
        9 => format::read_shapes(&text).is_ok(),
        10 => text.parse::<Piece>().is_ok() | format::sequence_size(&text).is_ok(),
        11 => format::run_rule(&text).is_ok() | format::avoid_rule(&text).is_ok(),
        12 => format::read_share(bytes).is_ok(),
        13 => format::read_solution(
            &text,
            &Question::Tile(Tile::new("domino".parse::<TileSet>().unwrap(), "2x3".parse().unwrap())),
        )
        .is_ok(),
        14 => {
            serde_json::from_str(&text).is_ok_and(|request: Request| request.into_question().is_ok())
                | judge::Judge::from_toml("own", &text).is_ok()
        }
        _ => judge::find(["acl-maxflow", "cses1709"][usize::from(flag)])
            .unwrap()
            .check(["2 2\n..\n.#", "2\no.\noo"][usize::from(flag)], &text, &Default::default())
            .is_ok(),
    };
});
