resource "terraform_data" "first" {
  for_each = toset(local.names)

  input = each.key
}

resource "terraform_data" "second" {
  for_each = toset(local.names)

  input = terraform_data.first[each.key].id
}

resource "terraform_data" "counted" {
  count = length(local.names)

  input = local.names[count.index]
}
