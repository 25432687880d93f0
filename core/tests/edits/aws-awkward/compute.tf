resource "aws_instance" "image" {
  ami           = var.edited ? "ami-87654321" : "ami-12c6146b"
  instance_type = "t3.micro"
}

resource "aws_instance" "size" {
  ami           = "ami-12c6146b"
  instance_type = var.edited ? "t3.large" : "t3.micro"
}

resource "aws_instance" "user_data" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  user_data     = var.edited ? "echo two" : "echo one"
}

resource "aws_instance" "user_data_replaces" {
  ami                         = "ami-12c6146b"
  instance_type               = "t3.micro"
  user_data                   = var.edited ? "echo two" : "echo one"
  user_data_replace_on_change = true
}

resource "aws_instance" "subnet" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.base[var.edited ? "b" : "a"].id
}

resource "aws_instance" "root_grows" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  root_block_device {
    volume_size = var.edited ? 40 : 20
  }
}

resource "aws_instance" "root_encrypted" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  dynamic "root_block_device" {
    for_each = var.edited ? [true] : []
    content {
      encrypted = root_block_device.value
    }
  }
}

resource "aws_instance" "disk_added" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  dynamic "ebs_block_device" {
    for_each = var.edited ? ["/dev/sdf"] : []
    content {
      device_name = ebs_block_device.value
      volume_size = 10
    }
  }
}

resource "aws_ebs_volume" "grows" {
  availability_zone = "us-east-1a"
  size              = var.edited ? 20 : 10
}

resource "aws_ebs_volume" "encrypted" {
  availability_zone = "us-east-1a"
  size              = 10
  encrypted         = var.edited ? true : null
}

resource "aws_launch_template" "size" {
  name          = "size"
  image_id      = "ami-12c6146b"
  instance_type = var.edited ? "t3.large" : "t3.micro"
}

resource "aws_ecr_repository" "scanning" {
  name = "scanning"
  dynamic "image_scanning_configuration" {
    for_each = var.edited ? [true] : []
    content {
      scan_on_push = image_scanning_configuration.value
    }
  }
}

resource "aws_ecr_repository" "encryption" {
  name = "encryption"
  dynamic "encryption_configuration" {
    for_each = var.edited ? ["KMS"] : []
    content {
      encryption_type = encryption_configuration.value
    }
  }
}

resource "aws_ecs_task_definition" "image" {
  family = "image"
  container_definitions = jsonencode([{
    name         = "web"
    image        = var.edited ? "web:2" : "web:1"
    memory       = 128
    portMappings = [{ containerPort = 80 }]
    environment  = [{ name = "B", value = "2" }, { name = "A", value = "1" }]
  }])
}

resource "aws_cloudwatch_log_group" "retention" {
  name              = "retention"
  retention_in_days = var.edited ? 30 : null
}

resource "aws_cloudwatch_event_rule" "pattern_layout" {
  name          = "layout"
  event_pattern = var.edited ? "{ \"source\": [ \"aws.ec2\" ] }" : jsonencode({ source = ["aws.ec2"] })
}
