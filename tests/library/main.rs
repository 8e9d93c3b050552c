//! Every engine against a plain oracle on seeded inputs, and the readers and checker against known cases.

mod assign;
mod blossoms;
mod capacities;
mod checker;
mod claims;
mod copies;
mod counts;
mod exact_cover;
mod expressions;
mod graphs;
mod judges;
mod known;
mod layers;
mod limits;
mod matrices;
mod oracle;
mod parts;
mod place;
mod readers;
mod requests;
mod sequences;
mod support;
mod tiles;
mod totals;
