resource "aws_s3_bucket" "base" {
  bucket = "example-base"
}

resource "aws_s3_bucket" "force_destroy" {
  bucket        = "example-force"
  force_destroy = var.edited
}

resource "aws_s3_bucket" "object_lock" {
  bucket              = "example-lock"
  object_lock_enabled = var.edited ? true : null
}

resource "aws_s3_bucket" "region" {
  bucket = "example-region"
  region = var.edited ? "eu-west-1" : null
}

resource "aws_s3_bucket_versioning" "suspended" {
  bucket = aws_s3_bucket.base.id
  versioning_configuration {
    status = var.edited ? "Suspended" : "Enabled"
  }
}

resource "aws_s3_bucket_server_side_encryption_configuration" "algorithm" {
  bucket = aws_s3_bucket.base.id
  rule {
    apply_server_side_encryption_by_default {
      sse_algorithm = var.edited ? "aws:kms" : "AES256"
    }
  }
}

resource "aws_s3_object" "json_layout" {
  bucket  = aws_s3_bucket.base.id
  key     = "settings.json"
  content = var.edited ? "{ \"a\": 1 }" : "{\"a\":1}"
}

resource "aws_s3_object" "key" {
  bucket  = aws_s3_bucket.base.id
  key     = var.edited ? "two.txt" : "one.txt"
  content = "text"
}

resource "aws_dynamodb_table" "hash_key" {
  name         = "hash-key"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = var.edited ? "user" : "id"
  attribute {
    name = var.edited ? "user" : "id"
    type = "S"
  }
}

resource "aws_dynamodb_table" "stream" {
  name             = "stream"
  billing_mode     = "PAY_PER_REQUEST"
  hash_key         = "id"
  stream_enabled   = var.edited
  stream_view_type = var.edited ? "NEW_IMAGE" : null
  attribute {
    name = "id"
    type = "S"
  }
}

resource "aws_sqs_queue" "fifo" {
  name       = var.edited ? "jobs.fifo" : "jobs"
  fifo_queue = var.edited
}

resource "aws_sns_topic" "name" {
  name = var.edited ? "alerts" : "events"
}

resource "aws_sns_topic" "display_name" {
  name         = "display"
  display_name = var.edited ? "Display" : null
}

resource "aws_ssm_parameter" "type" {
  name  = "/type"
  type  = var.edited ? "SecureString" : "String"
  value = "text"
}

resource "aws_ssm_parameter" "tier_lowered" {
  name  = "/tier"
  type  = "String"
  value = "text"
  tier  = var.edited ? "Standard" : "Advanced"
}

resource "aws_secretsmanager_secret" "base" {
  name = "base"
}

resource "aws_secretsmanager_secret_version" "value" {
  secret_id     = aws_secretsmanager_secret.base.id
  secret_string = var.edited ? "two" : "one"
}

resource "aws_kms_key" "rotation" {
  enable_key_rotation = var.edited
}

resource "aws_kms_key" "usage" {
  key_usage                = var.edited ? "SIGN_VERIFY" : null
  customer_master_key_spec = var.edited ? "RSA_2048" : null
}

resource "aws_db_subnet_group" "subnet_added" {
  name       = "added"
  subnet_ids = [for zone in(var.edited ? ["a", "b", "c"] : ["a", "b"]) : aws_subnet.base[zone].id]
}

resource "aws_db_parameter_group" "family" {
  name   = "family"
  family = var.edited ? "postgres17" : "postgres16"
}
