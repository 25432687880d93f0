locals {
  regions = ["east", "north", "south", "west", "centre"]

  hosts = flatten([
    for region in local.regions : [
      for n in range(100) : "${region}-${n + 100}"
    ]
  ])
}

resource "terraform_data" "by_index" {
  count = length(local.hosts)

  triggers_replace = local.hosts[count.index]
}

resource "terraform_data" "by_key" {
  for_each = toset(local.hosts)

  triggers_replace = each.key
}
