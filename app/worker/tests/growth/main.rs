//! Ten times the size may take little more than ten times the work.
//!
//! Work is counted in allocations and allocated bytes, which no machine's speed changes.

mod shape;
mod work;

use shape::{Shape, shapes};
use work::{Work, diff, diff_with_patch, fix, in_a_terminal, in_the_page};

const BENCHMARK: &str = include_str!("../../../tools/benchmark/workload/resources.tf");
const CHAINS: &str = include_str!("shapes/chains.txt");
const FEW: usize = 60;
/// Up to a hundred links, the state lists every dependency, so it grows with the square.
const FEW_LINKS: usize = 100;
/// Above ten, because vectors and tables grow by doubling. Quadratic work nears a hundred.
const MOST_GROWTH: u64 = 14;

type Use = fn(Shape, usize, &mut Work);

/// All that grows too fast from `few` names to ten times as many.
fn excesses<'a>(
    shapes: impl IntoIterator<Item = Shape<'a>>,
    few: usize,
    uses: &[Use],
) -> Vec<String> {
    let mut found = Vec::new();
    for shape in shapes {
        let [small, large] = [few, 10 * few].map(|names| {
            let mut work = Work::default();
            uses.iter().for_each(|used| used(shape, names, &mut work));
            work.0
        });
        for ((name, small), (_, large)) in small.into_iter().zip(large) {
            let counts = ["allocations", "bytes"].into_iter().zip(small.into_iter().zip(large));
            for (unit, (small, large)) in counts.filter(|(_, it)| it.1 > MOST_GROWTH * it.0) {
                found.push(format!("{}, {name}: {small} {unit} became {large}", shape.title));
            }
        }
    }
    found
}

#[track_caller]
fn assert_proportional<'a>(shapes: impl IntoIterator<Item = Shape<'a>>, few: usize, uses: &[Use]) {
    let found = excesses(shapes, few, uses);
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_benchmark_grows_in_proportion() {
    let in_modules = format!(
        "module \"group\" {{\nsource = \"./child\"\ncount = length(local.names)\n}}\n-- child\n\
         locals {{\n-names = [\"a\", \"b\", \"c\"]\n+names = [\"a\", \"c\"]\n}}\n{BENCHMARK}"
    );
    let one_module = Shape { title: "one module", text: BENCHMARK };
    assert_proportional([one_module], FEW, &[in_the_page, in_a_terminal, diff]);
    assert_proportional([Shape { title: "in modules", text: &in_modules }], FEW, &[in_the_page]);
}

#[test]
fn every_shape_grows_in_proportion() {
    assert_proportional(shapes(include_str!("shapes/plans.txt")), FEW, &[in_the_page]);
}

#[test]
fn chains_grow_in_proportion_in_a_terminal() {
    assert_proportional(shapes(CHAINS), FEW_LINKS, &[in_a_terminal]);
}

#[test]
fn chains_grow_in_proportion_in_the_page_and_in_a_diff() {
    assert_proportional(shapes(CHAINS).take(1), 2 * FEW_LINKS, &[in_the_page]);
    assert_proportional(shapes(CHAINS).take(4), FEW_LINKS, &[diff]);
}

#[test]
fn work_in_each_instance_grows_in_proportion() {
    // A list is indexed from 64 elements on.
    assert_proportional(shapes(include_str!("shapes/repeated-work.txt")), 70, &[in_the_page]);
}

#[test]
fn rewrites_grow_in_proportion() {
    let all = || shapes(include_str!("shapes/rewrites.txt"));
    assert_proportional(all(), FEW / 2, &[fix]);
    assert_proportional(
        all().filter(|it| it.title == "one long list"),
        FEW / 2,
        &[diff_with_patch],
    );
}

#[test]
fn remedies_for_many_blocks_grow_in_proportion() {
    assert_proportional(shapes(include_str!("shapes/advice.txt")), FEW / 4, &[fix, in_a_terminal]);
}

#[test]
fn quadratic_work_is_noticed() {
    let text = r#"output "pairs" { value = length(setproduct(local.names, local.names)) }"#;
    assert!(!excesses([Shape { title: "pairs", text }], FEW, &[in_the_page]).is_empty());
}
