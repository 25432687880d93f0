### Mistakes found while planning.

address-lacks-module-name = In an address, the word module is followed by the module's name: module.network.
address-lacks-resource-name = A resource's address is its type and its name: aws_instance.web.
address-too-long = An address ends with the resource's name or one instance key; it cannot name an attribute.
