# Rules over each member of the plan format, for `compare-policies`.
package main

resources contains resource if {
	walk(input.planned_values, [_, module])
	some resource in module.resources
}

deny contains sprintf("%s is open to the world on port %d", [resource.address, rule.from_port]) if {
	some resource in resources
	some rule in resource.values.ingress
	"0.0.0.0/0" in rule.cidr_blocks
}

deny contains sprintf("%s has %s", [resource.address, name]) if {
	some resource in resources
	some name in ["publicly_accessible", "map_public_ip_on_launch", "associate_public_ip_address"]
	resource.values[name] == true
}

deny contains sprintf("%s has no owner", [resource.address]) if {
	some resource in resources
	not resource.values.tags_all.Owner
}

deny contains sprintf("%s has a password in its text", [resource.address]) if {
	some resource in input.configuration.root_module.resources
	resource.expressions.password.constant_value
}

warn contains sprintf("the region is %s", [input.configuration.provider_config.aws.expressions.region.constant_value])

warn contains sprintf("var.%s is %v", [name, variable.value]) if some name, variable in input.variables

warn contains sprintf("%s.%v is read", [it.resource, it.attribute]) if some it in input.relevant_attributes

warn contains sprintf("%s was looked up", [it.address]) if some it in input.prior_state.values.root_module.resources
