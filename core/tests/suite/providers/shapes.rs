//! Ids and look-ups have the shape of their cloud's.

use super::values::matches;
use super::{applied, busy, first_plan, json, plan, settled};

const SUBSCRIPTION: &str = "/subscriptions/[0-9a-f-]{36}";

#[test]
fn azure_ids_name_the_subscription_the_group_and_the_parent() {
    let outcome = settled(
        r#"
        terraform {
          required_providers {
            azapi = { source = "Azure/azapi" }
          }
        }
        provider "azurerm" {
          features {}
        }
        data "azurerm_client_config" "a" {}
        resource "azurerm_resource_group" "a" {
          name     = "shop"
          location = "westeurope"
        }
        resource "azurerm_subnet" "a" {
          name                 = "web"
          resource_group_name  = azurerm_resource_group.a.name
          virtual_network_name = "main"
          address_prefixes     = ["10.0.0.0/24"]
        }
        resource "azapi_resource" "network" {
          type      = "Microsoft.Network/virtualNetworks@2024-05-01"
          name      = "main"
          parent_id = azurerm_resource_group.a.id
        }
        resource "azapi_resource" "subnet" {
          type      = "Microsoft.Network/virtualNetworks/subnets@2024-05-01"
          name      = "web"
          parent_id = azapi_resource.network.id
        }"#,
    );
    let group = format!("{SUBSCRIPTION}/resourceGroups/shop");
    let subnet = format!("{group}/providers/Microsoft.Network/virtualNetworks/main/subnets/web");
    matches(&outcome, "azurerm_resource_group.a.id", &group);
    matches(&outcome, "azurerm_subnet.a.id", &subnet);
    matches(&outcome, "azapi_resource.subnet.id", &subnet);
    let same =
        r#"split("/", azurerm_subnet.a.id)[2] == data.azurerm_client_config.a.subscription_id"#;
    assert_eq!(json(&outcome, same), "true");
}

#[test]
fn google_ids_name_the_project_and_the_place() {
    let outcome = settled(
        r#"
        provider "google" {
          project = "shop"
          region  = "europe-west4"
        }
        data "google_compute_zones" "a" {}
        data "google_project" "a" {}
        resource "google_compute_network" "a" { name = "main" }
        resource "google_compute_subnetwork" "a" {
          name          = "web"
          region        = "europe-west1"
          network       = google_compute_network.a.id
          ip_cidr_range = "10.0.0.0/24"
        }
        resource "google_pubsub_topic" "a" { name = "orders" }"#,
    );
    matches(&outcome, "google_compute_network.a.id", "projects/shop/global/networks/main");
    matches(
        &outcome,
        "google_compute_subnetwork.a.id",
        "projects/shop/regions/europe-west1/subnetworks/web",
    );
    let link = "https://www.googleapis.com/compute/v1/projects/shop/global/networks/main";
    matches(&outcome, "google_compute_network.a.self_link", link);
    let labels = json(&outcome, "google_pubsub_topic.a.effective_labels");
    assert_eq!(labels, r#"{"goog-terraform-provisioned":"true"}"#);
    matches(&outcome, "google_pubsub_topic.a.id", "projects/shop/topics/orders");
    matches(&outcome, "data.google_compute_zones.a.names[1]", "europe-west4-b");
    matches(&outcome, "data.google_project.a.number", "[0-9]{12}");
}

#[test]
fn kubernetes_ids_are_the_namespace_and_the_name() {
    let outcome = settled(
        r#"
        resource "kubernetes_namespace_v1" "a" {
          metadata { name = "shop" }
        }
        resource "kubernetes_config_map_v1" "a" {
          metadata {
            name      = "settings"
            namespace = kubernetes_namespace_v1.a.id
          }
        }
        resource "kubernetes_config_map_v1" "b" {
          metadata { generate_name = "web-" }
        }"#,
    );
    matches(&outcome, "kubernetes_config_map_v1.a.id", "shop/settings");
    matches(&outcome, "kubernetes_config_map_v1.b.id", "default/web-[a-z0-9]{5}");
}

#[test]
fn a_quantity_in_other_units_is_no_change() {
    let text = r#"
        resource "kubernetes_resource_quota_v1" "a" {
          metadata { name = "a" }
          spec { hard = { cpu = "500m", memory = "1Gi" } }
        }"#;
    let state = applied(&first_plan(text));
    let changes = |old, new| busy(&plan(&text.replace(old, new), &state)).len();
    assert_eq!([changes("500m", "0.5"), changes("1Gi", "1024Mi"), changes("1Gi", "1G")], [0, 0, 1]);
}
