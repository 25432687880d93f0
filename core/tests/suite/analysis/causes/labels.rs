//! A removed element goes by the name that the user wrote, or by no name.

use super::edited;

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
