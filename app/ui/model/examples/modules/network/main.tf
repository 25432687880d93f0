variable "cidr" {
  type = string
}

variable "tiers" {
  type = list(string)
}

resource "aws_vpc" "this" {
  cidr_block = var.cidr
}

resource "aws_subnet" "tier" {
  count = length(var.tiers)

  vpc_id     = aws_vpc.this.id
  cidr_block = cidrsubnet(var.cidr, 8, count.index)
  tags       = { Name = var.tiers[count.index] }
}

output "vpc_id" {
  value = aws_vpc.this.id
}
