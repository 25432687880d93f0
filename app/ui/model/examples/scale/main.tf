locals {
  regions = ["east", "north", "south", "west", "centre"]

  hosts = flatten([
    for region in local.regions : [
      for number in range(100) : format("%s-%02d", region, number)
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
