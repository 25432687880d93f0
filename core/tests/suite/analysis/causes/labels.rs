//! A removed element goes by the name that the user wrote, or by no name.

use super::{data, edited};

#[track_caller]
fn check(block: &str, remembered: &str, stored: &str) {
    let main = format!(
        r#"locals {{
  names = ["http-tcp", "ssh-tcp", "dns-udp"]
  rules = {{ http-tcp = [80, "HTTP"], ssh-tcp = [22, "SSH"], dns-udp = [53, "DNS"] }}
  made  = [for name in local.names : "logs-${{substr(md5(name), 0, 4)}}"]
}}
resource "terraform_data" "a" {{
{block}
}}"#
    );
    let step = edited(&main, r#" "ssh-tcp","#, "");
    for (step, name) in [(&step, remembered), (&step.by_state_alone(), stored)] {
        let story = step.explain().story;
        assert!(story.starts_with(&format!("You removed {name}")), "{story}");
    }
}

#[test]
fn an_element_that_is_looked_up_in_a_map() {
    let block =
        "count = length(local.names)\ntriggers_replace = local.rules[local.names[count.index]]";
    check(block, r#""ssh-tcp""#, r#""ssh-tcp""#);
}

#[test]
fn an_element_of_a_list_that_is_made_from_the_written_one() {
    let block = "count = length(local.made)\ntriggers_replace = local.made[count.index]";
    check(block, r#""ssh-tcp""#, r#"the element with triggers_replace "logs-"#);
}

#[test]
fn an_element_behind_a_computed_key() {
    check("for_each = toset(local.made)", r#""ssh-tcp""#, r#"the element with the key "logs-"#);
}

#[test]
fn an_element_that_count_stops_short_of_is_not_removed() {
    let main = "locals { zones = [\"a\", \"b\", \"c\"] }\n".to_owned()
        + &data("a", "count = 3\ninput = local.zones[count.index]");
    let [text, state] = edited(&main, "count = 3", "count = 1").both(&[]);
    assert_eq!([&*text.story, &*state.story], ["", ""]);
    state.ends("terraform_data.a[2]", "terraform_data.a goes from 3 to 1 @main.tf:3");
    text.ends("terraform_data.a[2]", "you edited count of terraform_data.a @main.tf:3");
}
