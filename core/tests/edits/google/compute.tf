# Each resource not named `base` is one edit, which `edited` switches on.
variable "edited" {
  type    = bool
  default = false
}

provider "google" {
  project = "shop-123"
  region  = "europe-west1"
  zone    = "europe-west1-b"
}

resource "google_compute_network" "base" {
  name                    = "base"
  auto_create_subnetworks = false
}

resource "google_compute_network" "routing_mode" {
  name                    = "routed"
  auto_create_subnetworks = false
  routing_mode            = var.edited ? "GLOBAL" : "REGIONAL"
}

resource "google_compute_subnetwork" "range_grown" {
  name          = "grown"
  network       = google_compute_network.base.id
  ip_cidr_range = var.edited ? "10.0.0.0/20" : "10.0.0.0/24"
}

resource "google_compute_subnetwork" "range_moved" {
  name          = "moved"
  network       = google_compute_network.base.id
  ip_cidr_range = var.edited ? "10.2.0.0/24" : "10.1.0.0/24"
}

resource "google_compute_subnetwork" "secondary_range_added" {
  name          = "pods"
  network       = google_compute_network.base.name
  ip_cidr_range = "10.3.0.0/24"
  dynamic "secondary_ip_range" {
    for_each = var.edited ? ["10.4.0.0/16"] : []
    content {
      range_name    = "pods"
      ip_cidr_range = secondary_ip_range.value
    }
  }
}

resource "google_compute_firewall" "port_added" {
  name          = "web"
  network       = google_compute_network.base.name
  source_ranges = ["0.0.0.0/0"]
  allow {
    protocol = "tcp"
    ports    = var.edited ? ["80", "443"] : ["80"]
  }
}

resource "google_compute_firewall" "network_by_link" {
  name          = "ssh"
  network       = google_compute_network.base[var.edited ? "self_link" : "name"]
  source_ranges = ["10.0.0.0/8"]
  allow {
    protocol = "tcp"
    ports    = ["22"]
  }
}

resource "google_compute_address" "region" {
  name   = "egress"
  region = var.edited ? "europe-west4" : "europe-west1"
}

resource "google_compute_route" "priority" {
  name             = "internet"
  network          = google_compute_network.base.name
  dest_range       = "0.0.0.0/0"
  next_hop_gateway = "default-internet-gateway"
  priority         = var.edited ? 900 : 1000
}

resource "google_compute_disk" "grown" {
  name = "data"
  size = var.edited ? 200 : 100
}

resource "google_compute_disk" "type" {
  name = "cache"
  size = 50
  type = var.edited ? "pd-ssd" : "pd-standard"
}

resource "google_compute_instance" "machine_type" {
  name                      = "resized"
  machine_type              = var.edited ? "e2-standard-2" : "e2-small"
  allow_stopping_for_update = true
  boot_disk {
    initialize_params {
      image = "debian-cloud/debian-12"
    }
  }
  network_interface {
    network = google_compute_network.base.id
  }
}

resource "google_compute_instance" "image" {
  name         = "upgraded"
  machine_type = "e2-small"
  boot_disk {
    initialize_params {
      image = var.edited ? "debian-cloud/debian-13" : "debian-cloud/debian-12"
    }
  }
  network_interface {
    network = google_compute_network.base.id
  }
}

resource "google_compute_instance" "startup_script" {
  name                    = "scripted"
  machine_type            = "e2-small"
  metadata_startup_script = var.edited ? "echo two" : "echo one"
  boot_disk {
    initialize_params {
      image = "debian-cloud/debian-12"
    }
  }
  network_interface {
    network = google_compute_network.base.id
  }
}

resource "google_compute_health_check" "path" {
  name = "ready"
  http_health_check {
    port         = 8080
    request_path = var.edited ? "/ready" : "/"
  }
}
