locals {
  ports = {
    http  = 80
    https = 443
    ssh   = 22
  }
}

resource "aws_security_group" "web" {
  name = "web"

  # One ingress block for each entry of the map.
  dynamic "ingress" {
    for_each = local.ports

    content {
      description = ingress.key
      from_port   = ingress.value
      to_port     = ingress.value
      protocol    = "tcp"
      cidr_blocks = ["10.0.0.0/16"]
    }
  }
}
