resource "aws_rds_cluster" "backups" {
  cluster_identifier      = "backups"
  engine                  = "aurora-postgresql"
  master_username         = "app"
  master_password         = "made-up-password"
  skip_final_snapshot     = true
  backup_retention_period = var.edited ? 7 : 1
}

resource "aws_rds_cluster" "encrypted" {
  cluster_identifier  = "encrypted"
  engine              = "aurora-postgresql"
  master_username     = "app"
  master_password     = "made-up-password"
  skip_final_snapshot = true
  storage_encrypted   = var.edited ? true : null
}

resource "aws_rds_cluster" "database_name" {
  cluster_identifier  = "database-name"
  engine              = "aurora-postgresql"
  master_username     = "app"
  master_password     = "made-up-password"
  skip_final_snapshot = true
  database_name       = var.edited ? "store" : "shop"
}

resource "aws_cloudwatch_event_rule" "schedule" {
  name                = "nightly"
  schedule_expression = var.edited ? "rate(12 hours)" : "rate(1 day)"
}

resource "aws_efs_file_system" "throughput" {
  throughput_mode = var.edited ? "elastic" : "bursting"
}

resource "aws_efs_file_system" "performance" {
  performance_mode = var.edited ? "maxIO" : null
}

resource "aws_dynamodb_table" "range_key_added" {
  name         = "orders"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  range_key    = var.edited ? "day" : null
  dynamic "attribute" {
    for_each = var.edited ? ["id", "day"] : ["id"]
    content {
      name = attribute.value
      type = "S"
    }
  }
}

resource "aws_kinesis_stream" "shards" {
  name        = "clicks"
  shard_count = var.edited ? 2 : 1
}

resource "aws_sqs_queue" "base" {
  name = "base"
}

resource "aws_sqs_queue" "visibility" {
  name                       = "jobs"
  visibility_timeout_seconds = var.edited ? 120 : null
}

resource "aws_sns_topic" "base" {
  name = "base"
}

resource "aws_sns_topic_subscription" "raw_delivery" {
  topic_arn            = aws_sns_topic.base.arn
  protocol             = "sqs"
  endpoint             = aws_sqs_queue.base.arn
  raw_message_delivery = var.edited ? true : false
}

resource "aws_lambda_function" "memory" {
  role          = aws_iam_role.base.arn
  package_type  = "Image"
  image_uri     = "123456789012.dkr.ecr.us-east-1.amazonaws.com/job:1"
  function_name = "hungry"
  memory_size   = var.edited ? 512 : 128
}

resource "aws_lambda_function" "name" {
  role          = aws_iam_role.base.arn
  package_type  = "Image"
  image_uri     = "123456789012.dkr.ecr.us-east-1.amazonaws.com/job:1"
  function_name = var.edited ? "thumbnail" : "resize"
}

resource "aws_cognito_user_pool" "sign_in_by_email" {
  name                = "customers"
  username_attributes = var.edited ? ["email"] : null
}

resource "aws_ecs_cluster" "insights" {
  name = "jobs"
  setting {
    name  = "containerInsights"
    value = var.edited ? "enabled" : "disabled"
  }
}

resource "aws_kms_key" "base" {
  description = "base"
}

resource "aws_kms_alias" "name" {
  target_key_id = aws_kms_key.base.id
  name          = var.edited ? "alias/store" : "alias/shop"
}

resource "aws_iam_user" "name" {
  name = var.edited ? "deployer" : "deploy"
}

resource "aws_secretsmanager_secret" "name" {
  name = var.edited ? "store/login" : "shop/login"
}

resource "aws_apigatewayv2_api" "name" {
  protocol_type = "HTTP"
  name          = var.edited ? "store" : "shop"
}

resource "aws_ecr_repository" "immutable_tags" {
  name                 = "storefront"
  image_tag_mutability = var.edited ? "IMMUTABLE" : "MUTABLE"
}
