mod memory;

use memory::Memory;
use planground_model::drafts::{
    Bookmark, Drafts, INLINE_BYTES, Pack, Refused, Saved, Slot, Storage,
};
use planground_protocol::{File, Project, Step};

fn project(text: &str) -> Project {
    let files = vec![File { path: "main.tf".into(), text: text.into() }];
    Project { current: Step { files, ..Step::default() }, ..Project::default() }
}

fn edited(mut slot: Slot) -> Slot {
    slot.edited = true;
    slot
}

fn drafts_holding(text: &str) -> Drafts<Memory> {
    let drafts = Drafts(Memory::default());
    assert!(drafts.save(&mut edited(Slot::main()), &project(text), 1, "first").is_ok());
    drafts
}

fn saved(drafts: &Drafts<Memory>, id: &str) -> Option<Project> {
    Some(drafts.open(id)?.0)
}

#[test]
fn editing_a_link_leaves_the_main_draft_alone() {
    let drafts = drafts_holding("mine");
    drafts.save(&mut edited(Slot::default()), &project("theirs"), 2, "link").unwrap();
    assert_eq!(drafts.main_id().unwrap(), "first");
    assert_eq!(saved(&drafts, "first"), Some(project("mine")));
    assert_eq!(saved(&drafts, "link"), Some(project("theirs")));
}

#[test]
fn two_tabs_on_one_draft_both_keep_their_work() {
    let drafts = drafts_holding("start");
    let (mut left, mut right) = (drafts.open("first").unwrap().1, drafts.open("first").unwrap().1);
    assert_eq!(drafts.save(&mut left, &project("left"), 2, "a"), Ok(Saved::InPlace));
    assert_eq!(drafts.save(&mut right, &project("right"), 2, "b"), Ok(Saved::AsCopy));
    assert_eq!(drafts.save(&mut right, &project("right again"), 3, "c"), Ok(Saved::InPlace));
    assert_eq!(saved(&drafts, "first"), Some(project("left")));
    assert_eq!(saved(&drafts, "b"), Some(project("right again")));
    assert_eq!(drafts.main_id().unwrap(), "first");
}

#[test]
fn examples_displace_each_other_but_never_edited_work() {
    let drafts = drafts_holding("resource \"a\" \"b\" {}");
    drafts.save(&mut Slot::main(), &project("one"), 2, "one").unwrap();
    drafts.save(&mut Slot::main(), &project("two"), 3, "two").unwrap();
    assert_eq!(drafts.main_id().unwrap(), "two");
    assert_eq!(saved(&drafts, "one"), None);
    let listed: Vec<_> = drafts.list().into_iter().map(|draft| (draft.id, draft.title)).collect();
    assert_eq!(listed, [("first".into(), "a.b".into())]);
}

#[test]
fn full_storage_is_reported_and_saving_resumes() {
    let drafts = drafts_holding("start");
    let mut slot = drafts.open("first").unwrap().1;
    drafts.0.full.set(true);
    assert_eq!(drafts.save(&mut slot, &project("more"), 2, "a"), Err(Refused));
    assert_eq!(saved(&drafts, "first"), Some(project("start")));
    drafts.0.full.set(false);
    assert_eq!(drafts.save(&mut slot, &project("more"), 3, "b"), Ok(Saved::InPlace));
}

#[test]
fn a_draft_of_the_first_release_still_opens() {
    let drafts = Drafts(Memory::default());
    let text = r#"{"version":1,"saved":1,"edited":true,"project":{"dialect":"terraform",
        "seed":0,"clock":0,"texts":["old"],"current":{"files":[["main.tf",0]]}}}"#;
    drafts.0.set("planground.draft.k3", text).unwrap();
    drafts.0.set("planground.main", "k3").unwrap();
    assert_eq!(saved(&drafts, &drafts.main_id().unwrap()), Some(project("old")));
}

#[test]
fn only_the_project_that_never_finished_is_held_back() {
    let drafts = Drafts(Memory::default());
    drafts.note_unfinished(Some(&project("fatal")));
    assert!(drafts.is_unfinished(&project("fatal")));
    assert!(!drafts.is_unfinished(&project("mended")));
    drafts.note_unfinished(None);
    assert!(!drafts.is_unfinished(&project("fatal")));
}

/// A draft of this text whose pack has been stored, with its slot and the pack's JSON.
fn packed(text: &str) -> (Drafts<Memory>, Slot, String) {
    let (drafts, mut slot) = (Drafts(Memory::default()), edited(Slot::main()));
    assert!(drafts.save(&mut slot, &project(text), 1, "first").is_ok() && slot.wants_pack);
    let pack = Pack::new("first.1".into(), &project(text));
    let json = pack.write();
    slot.pack = Some(pack);
    assert!(drafts.save(&mut slot, &project(text), 1, "").is_ok() && !slot.wants_pack);
    (drafts, slot, json)
}

#[test]
fn any_edit_of_a_large_text_is_saved_without_writing_its_pack_again() {
    let half = "я".repeat(INLINE_BYTES);
    let (drafts, mut slot, json) = packed(&format!("{half}ж{half}"));
    for text in ["з", "Ķ", "", "жж", "я"].map(|it| format!("{half}{it}{half}")) {
        assert_eq!(drafts.save(&mut slot, &project(&text), 2, ""), Ok(Saved::InPlace));
        assert!(drafts.0.get("planground.draft.first").unwrap().len() < 400);
        let pack = Pack::read(drafts.pack_key("first").unwrap(), &json);
        assert!(drafts.open_with("first", pack).unwrap().0 == project(&text));
    }
    assert_eq!(drafts.list()[0].title, "main.tf");
    assert!(drafts.open("first").is_none());
}

#[test]
fn a_copy_does_not_lean_on_the_originals_pack() {
    let text = "a".repeat(2 * INLINE_BYTES);
    let (drafts, mut slot, json) = packed(&text);
    let mut other = drafts.open_with("first", Pack::read("first.1".into(), &json)).unwrap().1;
    drafts.save(&mut other, &project("theirs"), 2, "").unwrap();
    assert_eq!(drafts.save(&mut slot, &project(&text), 3, "copy"), Ok(Saved::AsCopy));
    assert!(slot.wants_pack && saved(&drafts, "copy") == Some(project(&text)));
}

#[test]
fn a_bookmark_names_a_draft_and_holds_an_unedited_example() {
    let read = |slot: &Slot| Bookmark::read(&Bookmark::write(slot, &project("example"))?);
    let slot = drafts_holding("mine").open("first").unwrap().1;
    assert_eq!(read(&slot), Some(Bookmark::Draft("first".into())));
    assert_eq!(read(&Slot::main()), Some(Bookmark::Example(project("example").into())));
    assert_eq!(read(&Slot::default()), None);
}
