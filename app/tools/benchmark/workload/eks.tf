provider "aws" {
  region = "eu-west-1"
}

module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "21.19.0"

  name               = "shop"
  kubernetes_version = "1.33"
  vpc_id             = "vpc-0a1b2c3d4e5f60718"
  subnet_ids         = ["subnet-0a1b2c3d4e5f60701", "subnet-0a1b2c3d4e5f60702"]

  addons = {
    coredns    = {}
    kube-proxy = {}
    vpc-cni    = { before_compute = true }
  }

  eks_managed_node_groups = {
    batch = { instance_types = ["c6i.xlarge"] }
    spot  = { instance_types = ["m6i.large"], capacity_type = "SPOT" }
    web   = { instance_types = ["m6i.large"], min_size = 2, desired_size = 2 }
  }
}
