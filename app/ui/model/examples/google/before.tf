provider "google" {
  project = "shop"
  region  = "europe-west1"
}

resource "google_sql_database_instance" "main" {
  name             = "shop"
  database_version = "POSTGRES_16"

  settings {
    tier = "db-f1-micro"
  }
}

resource "google_sql_database" "orders" {
  name     = "orders"
  instance = google_sql_database_instance.main.name
}
