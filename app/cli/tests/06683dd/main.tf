provider "aws" { region = "eu-west-1" }
provider "aws" {
  alias  = "shared"
  region = "eu-west-1"
}

variable "names" { default = ["alpha", "бета", "gamma"] }

data "aws_vpc" "shared" { provider = aws.shared }

resource "aws_subnet" "private" {
  count      = length(var.names)
  vpc_id     = data.aws_vpc.shared.id
  cidr_block = cidrsubnet("10.0.0.0/16", 8, count.index)
  tags       = { Name = var.names[count.index] }
}

resource "random_password" "key" {
  for_each = toset(var.names)
  length   = 12
}

resource "aws_s3_bucket" "logs" {
  provider = aws.shared
  bucket   = "logs"
}

resource "terraform_data" "tenancy" {
  input = data.aws_vpc.shared.instance_tenancy
}

output "subnets" { value = aws_subnet.private[*].id }
