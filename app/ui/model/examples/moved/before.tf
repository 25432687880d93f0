locals {
  names = ["alpha", "beta", "gamma"]
}

resource "terraform_data" "server" {
  count = length(local.names)

  triggers_replace = local.names[count.index]
}
