resource "google_storage_bucket" "location" {
  name     = "shop-moved"
  location = var.edited ? "US" : "EU"
}

resource "google_storage_bucket" "label_added" {
  name     = "shop-labelled"
  location = "EU"
  labels   = var.edited ? { team = "web", cost = "shop" } : { team = "web" }
}

resource "google_storage_bucket" "lifecycle_rule_added" {
  name     = "shop-logs"
  location = "europe-west1"
  dynamic "lifecycle_rule" {
    for_each = var.edited ? [30] : []
    content {
      action {
        type = "Delete"
      }
      condition {
        age = lifecycle_rule.value
      }
    }
  }
}

resource "google_service_account" "display_name" {
  account_id   = "job-runner"
  display_name = var.edited ? "Runs the jobs" : "Runner"
}

resource "google_service_account" "account_id" {
  account_id = var.edited ? "deployer-two" : "deployer"
}

resource "google_project_iam_member" "role" {
  project = "shop-123"
  role    = var.edited ? "roles/editor" : "roles/viewer"
  member  = "group:team@example.com"
}

resource "google_pubsub_topic" "base" {
  name = "orders"
}

resource "google_pubsub_subscription" "deadline" {
  name                 = "billing"
  topic                = google_pubsub_topic.base.name
  ack_deadline_seconds = var.edited ? 60 : 20
}

resource "google_pubsub_subscription" "filter_added" {
  name   = "shipping"
  topic  = google_pubsub_topic.base.id
  filter = var.edited ? "attributes.kind = \"parcel\"" : null
}

resource "google_sql_database_instance" "name" {
  name                = var.edited ? "orders-main" : "orders"
  database_version    = "POSTGRES_15"
  deletion_protection = false
  settings {
    tier = "db-f1-micro"
  }
}

resource "google_sql_database_instance" "tier" {
  name             = "stock"
  database_version = "POSTGRES_15"
  settings {
    tier = var.edited ? "db-custom-2-7680" : "db-f1-micro"
  }
}

resource "google_bigquery_dataset" "description" {
  dataset_id  = "sales"
  location    = "EU"
  description = var.edited ? "Sales by day" : null
}

resource "google_secret_manager_secret" "secret_id" {
  secret_id = var.edited ? "database-password" : "password"
  replication {
    auto {}
  }
}

resource "google_dns_managed_zone" "dns_name" {
  name     = "shop"
  dns_name = var.edited ? "store.example.com." : "shop.example.com."
}

resource "google_cloud_run_v2_service" "image" {
  name     = "storefront"
  location = "europe-west1"
  template {
    containers {
      image = "example.com/storefront:${var.edited ? 2 : 1}"
    }
  }
}

resource "google_redis_instance" "memory" {
  name           = "sessions"
  memory_size_gb = var.edited ? 4 : 1
}

resource "google_artifact_registry_repository" "format" {
  repository_id = "builds"
  location      = "europe-west1"
  format        = var.edited ? "NPM" : "DOCKER"
}
