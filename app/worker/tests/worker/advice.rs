use planground_protocol::{File, Remedy, Reply, Request, Shown};

use super::{NAMES, Page, totals};

const BLOCK: &str = "terraform_data.by_index";

#[test]
fn a_rewrite_after_a_removal_leaves_one_destroy() {
    let mut page = Page::with(NAMES);
    page.apply();
    page.write(&NAMES.replace("\"beta\", ", ""));
    assert_eq!(page.plan().hints[0].remedy, Remedy::ToForEach);
    let Reply::ToForEach(Ok(rewrite)) =
        page.ask(&Request::ToForEach { block: BLOCK.into(), key: None })
    else {
        panic!("declined")
    };
    page.edit(&rewrite.edits);
    assert_eq!(totals(&page.plan()), [0, 0, 1]);
}

#[test]
fn risks_come_element_by_element() {
    let mut page = Page::with(NAMES);
    page.plan();
    let Reply::Risks(found) = page.ask(&Request::Risks { block: BLOCK.into(), from: 1 }) else {
        panic!("no risks")
    };
    let risks = found.risks.iter().map(|it| (&*it.name, it.replaced.count, it.destroyed.count));
    assert_eq!((found.total, risks.collect()), (3, vec![("\"beta\"", 1, 1), ("\"gamma\"", 0, 1)]));
}

#[test]
fn a_loop_is_found_and_shown_round_by_round() {
    let mut page = Page::with("# ё\nlocals { odd = [for n in [1, 2] : n * 10 if n % 2 == 1] }");
    page.plan();
    let Reply::Loops(mut loops) = page.ask(&Request::Loops { file: "main.tf".into() }) else {
        panic!("no loops")
    };
    let Reply::Iterations(tables) = page.ask(&Request::Iterations(loops.remove(0))) else {
        panic!("no table")
    };
    let results: Vec<_> = tables[0].rounds.iter().map(|round| round.result.clone()).collect();
    assert_eq!(results, [Some(Shown::Text("10".into())), None]);
}

#[test]
fn each_unknown_line_has_its_own_source() {
    let mut page =
        Page::with(&format!("{NAMES}output \"ids\" {{ value = {{ all = {BLOCK}[*].id }} }}"));
    page.plan();
    let path = ["ids", "all", "[2]"].map(String::from).to_vec();
    let Reply::Why(Some(trace)) = page.ask(&Request::Why { address: String::new(), path }) else {
        panic!("no trace")
    };
    let source = planground_messages::Catalog::english().format(&trace.links.last().unwrap().text);
    assert!(source.starts_with("terraform_data.by_index[2].id is known only"), "{source}");
}

#[test]
fn a_rewrite_says_what_keeps_it_from_being_proved() {
    let rewrite = |page: &mut Page| {
        page.plan();
        match page.ask(&Request::ToForEach { block: BLOCK.into(), key: None }) {
            Reply::ToForEach(Ok(rewrite)) => rewrite,
            other => panic!("{other:?}"),
        }
    };
    let text = "variable \"names\" { default = [\"a\", \"b\"] }\n\
                resource \"terraform_data\" \"by_index\" {\n\
                count = length(var.names)\ntriggers_replace = var.names[count.index]\n}\n";
    let mut page = Page::with(text);
    assert!(rewrite(&mut page).moves_nothing);
    page.apply();
    let proved = rewrite(&mut page);
    assert!(!proved.moves_nothing && proved.caveats.is_empty() && proved.harm_elsewhere.is_none());

    page.write(&format!("{text}module \"vpc\" {{ source = \"acme/vpc/aws\" }}\n"));
    assert_eq!(rewrite(&mut page).caveats[0].addresses, ["module.vpc"]);

    let values = File { path: "prod.tfvars".into(), text: "names = [\"x\"]".into() };
    page.project.current.files.push(values);
    let harm = rewrite(&mut page).harm_elsewhere.unwrap();
    assert_eq!(
        planground_messages::Catalog::english().format(&harm),
        "It is not safe for prod.tfvars. The rewrite would destroy terraform_data.by_index[0]."
    );
}

#[test]
fn a_hints_cure_is_proved_when_it_is_asked_for() {
    let text = "resource \"terraform_data\" \"function\" { input = 128 }\n\
                resource \"terraform_data\" \"alias\" {\n\
                lifecycle { replace_triggered_by = [terraform_data.function] }\n}\n";
    let mut page = Page::with(text);
    page.apply();
    page.write(&text.replace("128", "256"));
    let Remedy::Cure(number) = page.plan().hints[0].remedy else { panic!("no cure") };
    assert!(matches!(page.ask(&Request::Cure(number + 1)), Reply::Cure(Err(_))));
    let Reply::Cure(Ok(rewrite)) = page.ask(&Request::Cure(number)) else { panic!("declined") };
    assert_eq!(rewrite.doubt(), None);
    page.edit(&rewrite.edits);
    let report = page.plan();
    assert_eq!((totals(&report), report.hints.len()), ([0, 1, 0], 0));
}
