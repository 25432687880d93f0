variable "buckets" {
  type    = list(string)
  default = ["assets", "logs", "backups", "invoices"]
}

# A bucket cannot be renamed, only destroyed and made anew.
resource "aws_s3_bucket" "by_index" {
  count = length(var.buckets)

  bucket = "old-${var.buckets[count.index]}"
}

resource "aws_s3_bucket" "by_key" {
  for_each = toset(var.buckets)

  bucket = "new-${each.key}"
}
