locals {
  networks = {
    staging    = "10.1.0.0/16"
    production = "10.2.0.0/16"
  }
}

module "network" {
  source   = "./network"
  for_each = local.networks

  cidr  = each.value
  tiers = ["web", "app", "db"]
}

output "vpc_ids" {
  value = { for name, network in module.network : name => network.vpc_id }
}
