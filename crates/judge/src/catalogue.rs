//! The built-in judges. To add one, put its file in `problems` and its name here.

use std::sync::{Arc, LazyLock};

use crate::Judge;
use crate::problem::Problem;

macro_rules! with_files {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("problems/", $name, ".toml")))),*] };
}

const FILES: &[(&str, &str)] = &with_files![
    "robots",
    "diagonal-runs",
    "zoj1654",
    "hdu1045",
    "hdu1281",
    "poj3041",
    "poj2226",
    "poj2446",
    "poj3020",
    "hdu1151",
    "poj2594",
    "hdu2255",
    "luogu3355",
    "luogu2774",
    "luogu1896",
    "luogu1879",
    "luogu2704",
    "poj2411",
    "uva861",
    "cses1709",
    "cses2181",
    "cses1624",
    "acl-maxflow",
    "yosupo-bipartitematching",
    "yosupo-assignment",
    "ural1519",
    "luogu5056",
];

pub static JUDGES: LazyLock<Vec<Judge>> = LazyLock::new(|| {
    let read = |(name, text): &(&str, &str)| Problem::read(name, text).expect("the tests read every built-in file");
    FILES.iter().map(read).map(Arc::new).map(Judge).collect()
});
