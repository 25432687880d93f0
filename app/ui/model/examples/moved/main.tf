locals {
  names = ["alpha", "beta", "gamma"]
}

# This was applied with count, and now uses for_each.
resource "terraform_data" "server" {
  for_each = toset(local.names)

  triggers_replace = each.key
}

moved {
  from = terraform_data.server[0]
  to   = terraform_data.server["alpha"]
}

moved {
  from = terraform_data.server[1]
  to   = terraform_data.server["beta"]
}

# One move is missing. Add it to save gamma.
