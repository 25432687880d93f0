resource "kubernetes_deployment_v1" "replicas" {
  wait_for_rollout = false
  metadata {
    name      = "replicas"
    namespace = kubernetes_namespace_v1.base.id
  }
  spec {
    replicas = var.edited ? 3 : 2
    selector {
      match_labels = { app = "web" }
    }
    template {
      metadata {
        labels = { app = "web" }
      }
      spec {
        container {
          name  = "main"
          image = "nginx:1.27"
        }
      }
    }
  }
}

resource "kubernetes_deployment_v1" "image" {
  wait_for_rollout = false
  metadata {
    name      = "image"
    namespace = kubernetes_namespace_v1.base.id
  }
  spec {
    selector {
      match_labels = { app = "web" }
    }
    template {
      metadata {
        labels = { app = "web" }
      }
      spec {
        container {
          name  = "main"
          image = var.edited ? "nginx:1.28" : "nginx:1.27"
        }
      }
    }
  }
}

resource "kubernetes_deployment_v1" "selector" {
  wait_for_rollout = false
  metadata {
    name      = "selector"
    namespace = kubernetes_namespace_v1.base.id
  }
  spec {
    selector {
      match_labels = { app = var.edited ? "front" : "web" }
    }
    template {
      metadata {
        labels = { app = var.edited ? "front" : "web" }
      }
      spec {
        container {
          name  = "main"
          image = "nginx:1.27"
        }
      }
    }
  }
}

resource "kubernetes_deployment_v1" "env_added" {
  wait_for_rollout = false
  metadata {
    name      = "env-added"
    namespace = kubernetes_namespace_v1.base.id
  }
  spec {
    selector {
      match_labels = { app = "web" }
    }
    template {
      metadata {
        labels = { app = "web" }
      }
      spec {
        container {
          name  = "main"
          image = "nginx:1.27"
          dynamic "env" {
            for_each = var.edited ? ["debug"] : []
            content {
              name  = "LOG_LEVEL"
              value = env.value
            }
          }
        }
      }
    }
  }
}

resource "kubernetes_deployment_v1" "memory_limit" {
  wait_for_rollout = false
  metadata {
    name      = "memory-limit"
    namespace = kubernetes_namespace_v1.base.id
  }
  spec {
    selector {
      match_labels = { app = "web" }
    }
    template {
      metadata {
        labels = { app = "web" }
      }
      spec {
        container {
          name  = "main"
          image = "nginx:1.27"
          resources {
            limits = { cpu = "500m", memory = var.edited ? "512Mi" : "256Mi" }
          }
        }
      }
    }
  }
}

resource "kubernetes_deployment_v1" "probe_added" {
  wait_for_rollout = false
  metadata {
    name      = "probe-added"
    namespace = kubernetes_namespace_v1.base.id
  }
  spec {
    selector {
      match_labels = { app = "web" }
    }
    template {
      metadata {
        labels = { app = "web" }
      }
      spec {
        container {
          name  = "main"
          image = "nginx:1.27"
          dynamic "readiness_probe" {
            for_each = var.edited ? ["/ready"] : []
            content {
              http_get {
                path = readiness_probe.value
                port = 80
              }
            }
          }
        }
      }
    }
  }
}

resource "kubernetes_stateful_set_v1" "claim_size" {
  wait_for_rollout = false
  metadata {
    name      = "claim-size"
    namespace = kubernetes_namespace_v1.base.id
  }
  spec {
    service_name = "db"
    selector {
      match_labels = { app = "web" }
    }
    template {
      metadata {
        labels = { app = "web" }
      }
      spec {
        container {
          name  = "main"
          image = "nginx:1.27"
        }
      }
    }
    volume_claim_template {
      metadata {
        name = "data"
      }
      spec {
        access_modes = ["ReadWriteOnce"]
        resources {
          requests = { storage = var.edited ? "20Gi" : "10Gi" }
        }
      }
    }
  }
}

resource "kubernetes_stateful_set_v1" "service_name" {
  wait_for_rollout = false
  metadata {
    name      = "service-name"
    namespace = kubernetes_namespace_v1.base.id
  }
  spec {
    service_name = var.edited ? "database" : "db"
    selector {
      match_labels = { app = "web" }
    }
    template {
      metadata {
        labels = { app = "web" }
      }
      spec {
        container {
          name  = "main"
          image = "nginx:1.27"
        }
      }
    }
  }
}

resource "kubernetes_daemon_set_v1" "node_selector" {
  wait_for_rollout = false
  metadata {
    name      = "node-selector"
    namespace = kubernetes_namespace_v1.base.id
  }
  spec {
    selector {
      match_labels = { app = "web" }
    }
    template {
      metadata {
        labels = { app = "web" }
      }
      spec {
        node_selector = { pool = var.edited ? "large" : "small" }
        container {
          name  = "main"
          image = "nginx:1.27"
        }
      }
    }
  }
}

resource "kubernetes_job_v1" "image" {
  wait_for_completion = false
  metadata {
    name      = "migrate"
    namespace = kubernetes_namespace_v1.base.id
  }
  spec {
    template {
      metadata {}
      spec {
        restart_policy = "Never"
        container {
          name  = "main"
          image = var.edited ? "migrate:2" : "migrate:1"
        }
      }
    }
  }
}

resource "kubernetes_cron_job_v1" "schedule" {
  metadata {
    name      = "report"
    namespace = kubernetes_namespace_v1.base.id
  }
  spec {
    schedule = var.edited ? "0 3 * * *" : "0 1 * * *"
    job_template {
      metadata {}
      spec {
        template {
          metadata {}
          spec {
            restart_policy = "OnFailure"
            container {
              name  = "main"
              image = "report:1"
            }
          }
        }
      }
    }
  }
}

resource "kubernetes_horizontal_pod_autoscaler_v2" "most_replicas" {
  metadata {
    name      = "web"
    namespace = kubernetes_namespace_v1.base.id
  }
  spec {
    max_replicas = var.edited ? 10 : 5
    scale_target_ref {
      kind = "Deployment"
      name = "web"
    }
  }
}

resource "kubernetes_pod_disruption_budget_v1" "least_available" {
  metadata {
    name      = "web"
    namespace = kubernetes_namespace_v1.base.id
  }
  spec {
    min_available = var.edited ? 2 : 1
    selector {
      match_labels = { app = "web" }
    }
  }
}
