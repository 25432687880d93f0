### What is taken for granted about values that a cloud chooses.

placeholder-chosen = { $name } was left to the cloud, and is now written. It is assumed to be what the cloud had chosen. If it is not, the real plan replaces this object.
placeholder-typical = { $name } was left to the cloud, and is now written. It is what the cloud usually chooses, so it is assumed not to change.
placeholder-idle-block = The { $name } block is in the state and not in the configuration, and holds only defaults. It is assumed that the cloud filled it in, and that the provider lets it be.
placeholder-idle-forcing = The { $name } block is in the state and not in the configuration, and holds only defaults. It is assumed that the cloud filled it in. If you removed it, the real plan may replace this object.
placeholder-import = The imported object is worked out from its id, with the provider's default settings.
placeholder-project = The project is taken to be { $project }.
placeholder-subscription = The subscription is taken to be { $subscription }.
