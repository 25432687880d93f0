resource "aws_vpc" "base" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "base" {
  for_each          = { a = 1, b = 2, c = 3 }
  vpc_id            = aws_vpc.base.id
  cidr_block        = "10.0.${each.value}.0/24"
  availability_zone = "us-east-1${each.key}"
}

resource "aws_internet_gateway" "base" {
  vpc_id = aws_vpc.base.id
}

resource "aws_vpc" "hostnames_on" {
  cidr_block           = "10.1.0.0/16"
  enable_dns_hostnames = var.edited ? true : null
}

resource "aws_vpc" "tenancy" {
  cidr_block       = "10.2.0.0/16"
  instance_tenancy = var.edited ? "dedicated" : null
}

resource "aws_vpc" "empty_tags" {
  cidr_block = "10.3.0.0/16"
  tags       = var.edited ? {} : null
}

resource "aws_subnet" "zone" {
  vpc_id            = aws_vpc.base.id
  cidr_block        = "10.0.10.0/24"
  availability_zone = var.edited ? "us-east-1b" : "us-east-1a"
}

resource "aws_subnet" "zone_unset" {
  vpc_id            = aws_vpc.base.id
  cidr_block        = "10.0.11.0/24"
  availability_zone = var.edited ? null : "us-east-1a"
}

resource "aws_subnet" "public" {
  vpc_id                  = aws_vpc.base.id
  cidr_block              = "10.0.12.0/24"
  map_public_ip_on_launch = var.edited
}

resource "aws_security_group" "description" {
  name        = "description"
  vpc_id      = aws_vpc.base.id
  description = var.edited ? "Web" : null
}

resource "aws_security_group" "prefix" {
  name_prefix = var.edited ? "api-" : "web-"
  vpc_id      = aws_vpc.base.id
}

resource "aws_security_group" "protocol_spelling" {
  name   = "spelling"
  vpc_id = aws_vpc.base.id
  ingress {
    protocol    = var.edited ? "6" : "tcp"
    from_port   = 22
    to_port     = 22
    cidr_blocks = ["10.0.0.0/8"]
  }
  egress {
    protocol    = "-1"
    from_port   = 0
    to_port     = 0
    cidr_blocks = ["0.0.0.0/0"]
  }
}

resource "aws_security_group" "rules_emptied" {
  name   = "emptied"
  vpc_id = aws_vpc.base.id
  ingress = [for port in(var.edited ? [] : [80]) : {
    protocol         = "tcp"
    from_port        = port
    to_port          = port
    cidr_blocks      = ["10.0.0.0/8"]
    description      = null
    ipv6_cidr_blocks = null
    prefix_list_ids  = null
    security_groups  = null
    self             = null
  }]
}

resource "aws_security_group" "base" {
  name   = "base"
  vpc_id = aws_vpc.base.id
}

resource "aws_security_group_rule" "range_added" {
  type              = "ingress"
  security_group_id = aws_security_group.base.id
  protocol          = "tcp"
  from_port         = 80
  to_port           = 80
  cidr_blocks       = var.edited ? ["10.0.0.0/8", "192.168.0.0/16"] : ["10.0.0.0/8"]
}

resource "aws_security_group_rule" "description" {
  type              = "ingress"
  security_group_id = aws_security_group.base.id
  protocol          = "tcp"
  from_port         = 81
  to_port           = 81
  cidr_blocks       = ["10.0.0.0/8"]
  description       = var.edited ? "Admin" : null
}

resource "aws_vpc_security_group_egress_rule" "other_kind_of_target" {
  security_group_id = aws_security_group.base.id
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_ipv4         = var.edited ? null : "10.0.0.0/8"
  cidr_ipv6         = var.edited ? "2001:db8::/32" : null
}

resource "aws_route_table" "inline_route" {
  vpc_id = aws_vpc.base.id
  route {
    cidr_block = var.edited ? "198.51.100.0/24" : "0.0.0.0/0"
    gateway_id = aws_internet_gateway.base.id
  }
}

resource "aws_route_table" "base" {
  vpc_id = aws_vpc.base.id
}

resource "aws_route" "destination" {
  route_table_id         = aws_route_table.base.id
  destination_cidr_block = var.edited ? "198.51.100.0/24" : "0.0.0.0/0"
  gateway_id             = aws_internet_gateway.base.id
}

resource "aws_eip" "tags_removed" {
  domain = "vpc"
  tags   = var.edited ? null : { Name = "nat" }
}

resource "aws_lb_target_group" "port" {
  name     = "port"
  port     = var.edited ? 8080 : 80
  protocol = "HTTP"
  vpc_id   = aws_vpc.base.id
}

resource "aws_lb_target_group" "health_check_added" {
  name     = "health"
  port     = 80
  protocol = "HTTP"
  vpc_id   = aws_vpc.base.id
  dynamic "health_check" {
    for_each = var.edited ? ["/health"] : []
    content {
      path = health_check.value
    }
  }
}

resource "aws_route53_zone" "trailing_dot" {
  name = var.edited ? "example.test." : "example.test"
}

resource "aws_route53_zone" "base" {
  name = "base.test"
}

resource "aws_route53_record" "name" {
  zone_id = aws_route53_zone.base.zone_id
  name    = var.edited ? "api.base.test" : "www.base.test"
  type    = "A"
  ttl     = 60
  records = ["192.0.2.1"]
}

resource "aws_route53_record" "type" {
  zone_id = aws_route53_zone.base.zone_id
  name    = "app.base.test"
  type    = var.edited ? "CNAME" : "A"
  ttl     = 60
  records = [var.edited ? "www.base.test" : "192.0.2.2"]
}
