//! Permalinks: `#v1=` and a [`StoredProject`] as JSON, zlib-compressed, in URL-safe base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use planground_messages::{Message, message};
use planground_protocol::Project;

use crate::stored::StoredProject;

/// Bytes of JSON in a link.
pub const INFLATED_BYTES: usize = 16 << 20;
/// Bytes in the files of all steps, a shared text counted each time it occurs.
pub const REPLAYED_BYTES: usize = 64 << 20;
/// Applied steps in a link.
pub const STEPS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkError {
    Damaged,
    TooLarge,
    NewerVersion,
}

impl LinkError {
    pub fn explain(self) -> Message {
        match self {
            Self::Damaged => message!("ui-link-damaged"),
            Self::TooLarge => {
                message!("ui-link-too-large", megabytes = INFLATED_BYTES >> 20, steps = STEPS)
            }
            Self::NewerVersion => message!("ui-link-newer"),
        }
    }
}

/// The fragment, with its `#`, that opens this project.
pub fn write(project: &Project) -> Result<String, LinkError> {
    let json = serde_json::to_vec(&StoredProject::new(project)).or(Err(LinkError::Damaged))?;
    if json.len() > INFLATED_BYTES || !is_replayable(project) {
        return Err(LinkError::TooLarge);
    }
    Ok(pack(&json))
}

/// The project in a URL's fragment, or nothing if the fragment is not a permalink.
pub fn read(fragment: &str) -> Option<Result<Project, LinkError>> {
    let rest = fragment.strip_prefix("#v")?;
    let (version, payload) = rest.split_once('=').unwrap_or((rest, ""));
    Some(match version.parse::<u32>().ok()? {
        1 => unpack(payload),
        _ => Err(LinkError::NewerVersion),
    })
}

fn pack(json: &[u8]) -> String {
    format!("#v1={}", deflate(json))
}

pub(crate) fn deflate(bytes: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, 9))
}

pub(crate) fn inflate(payload: &str, limit: usize) -> Result<Vec<u8>, LinkError> {
    // Chats often take the punctuation after a link to be part of it.
    let payload = payload.trim_end_matches(['.', ',', ')', '!', '?', ';']);
    let packed = URL_SAFE_NO_PAD.decode(payload).or(Err(LinkError::Damaged))?;
    decompress_to_vec_zlib_with_limit(&packed, limit).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput {
            LinkError::TooLarge
        } else {
            LinkError::Damaged
        }
    })
}

fn unpack(payload: &str) -> Result<Project, LinkError> {
    let json = inflate(payload, INFLATED_BYTES)?;
    let stored: StoredProject = serde_json::from_slice(&json).or(Err(LinkError::Damaged))?;
    let project = stored.open().ok_or(LinkError::Damaged)?;
    if is_replayable(&project) { Ok(project) } else { Err(LinkError::TooLarge) }
}

pub(crate) fn is_replayable(project: &Project) -> bool {
    let files = project.applied.iter().chain([&project.current]).flat_map(|step| &step.files);
    let bytes = files.map(|file| file.text.len()).fold(0, usize::saturating_add);
    project.applied.len() <= STEPS && bytes <= REPLAYED_BYTES
}

#[cfg(test)]
mod tests {
    use planground_protocol::{Dialect, Step};

    use super::*;
    use crate::examples::step;

    fn project() -> Project {
        let first = Step {
            root: "live".into(),
            variables: [("region".into(), "север".into())].into(),
            targets: vec!["a.b[0]".into()],
            excludes: vec!["a.c".into()],
            replacements: vec!["a.d".into()],
            destroy: true,
            ..step(&[("live/main.tf", "# один\r\n"), ("shared.tf", "locals {}\n")])
        };
        Project {
            dialect: Dialect::OpenTofu,
            seed: 7,
            clock: 1_800_000_000,
            applied: vec![first],
            current: step(&[("main.tf", "# два\n"), ("shared.tf", "locals {}\n")]),
            ..Project::default()
        }
    }

    #[test]
    fn a_link_restores_everything() {
        assert_eq!(read(&write(&project()).unwrap()), Some(Ok(project())));
    }

    #[test]
    fn a_link_of_the_first_release_still_opens() {
        assert_eq!(read(include_str!("../tests/first-release.link").trim()), Some(Ok(project())));
    }

    #[test]
    fn imported_state_stays_out_and_is_missed() {
        let with_state = Project { imported_state: Some("secret".into()), ..project() };
        let opened = Project { lacks_state: true, ..project() };
        assert_eq!(write(&with_state), write(&opened));
        assert_eq!(read(&write(&with_state).unwrap()), Some(Ok(opened)));
    }

    #[test]
    fn a_link_cut_anywhere_is_damaged() {
        let link = write(&project()).unwrap();
        for length in "#v1".len()..link.len() {
            assert_eq!(read(&link[..length]), Some(Err(LinkError::Damaged)), "{length}");
        }
    }

    #[test]
    fn punctuation_after_a_link_is_ignored() {
        assert_eq!(read(&format!("{}).", write(&project()).unwrap())), Some(Ok(project())));
    }

    #[test]
    fn parts_that_do_not_fit_are_damage() {
        for json in [
            "{}",
            r#"{"texts":[],"current":{"files":[["a.tf",0]]}}"#,
            r#"{"texts":[""],"current":{"files":[["a.tf",0],["a.tf",0]]}}"#,
        ] {
            assert_eq!(read(&pack(json.as_bytes())), Some(Err(LinkError::Damaged)), "{json}");
        }
    }

    #[test]
    fn a_link_that_inflates_too_far_is_refused() {
        let spaces = compress_to_vec_zlib(&vec![b' '; INFLATED_BYTES + 1], 1);
        assert_eq!(unpack(&URL_SAFE_NO_PAD.encode(spaces)), Err(LinkError::TooLarge));

        let current = step(&[("main.tf", &" ".repeat(REPLAYED_BYTES / 400))]);
        let repeated = Project { applied: vec![current.clone(); 400], current, ..project() };
        let json = serde_json::to_vec(&StoredProject::new(&repeated)).unwrap();
        assert_eq!(read(&pack(&json)), Some(Err(LinkError::TooLarge)));
        assert_eq!(write(&repeated), Err(LinkError::TooLarge));
    }

    #[test]
    fn other_fragments_are_told_apart() {
        assert_eq!(read("#variables"), None);
        assert_eq!(read(""), None);
        assert_eq!(read("#v2=abc"), Some(Err(LinkError::NewerVersion)));
    }
}
