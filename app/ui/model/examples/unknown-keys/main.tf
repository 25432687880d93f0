resource "terraform_data" "worker" {
  for_each = toset(["primary", "standby"])

  input = each.key
}

# A set's members are its keys, and ids exist only after apply.
resource "terraform_data" "alarm_by_id" {
  for_each = toset([for w in terraform_data.worker : w.id])

  input = each.value
}

# Here the keys are known. Only the values wait, which is fine.
resource "terraform_data" "alarm_by_name" {
  for_each = { for name, w in terraform_data.worker : name => w.id }

  input = each.value
}
