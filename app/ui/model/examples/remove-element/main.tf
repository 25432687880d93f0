locals {
  names = ["alpha", "beta", "gamma", "delta"]
}

# count knows each instance by its position.
resource "terraform_data" "by_index" {
  count = length(local.names)

  triggers_replace = local.names[count.index]
}

# for_each knows each instance by its key.
resource "terraform_data" "by_key" {
  for_each = toset(local.names)

  triggers_replace = each.key
}
