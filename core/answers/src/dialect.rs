//! Where Terraform and OpenTofu differ. No other file compares dialects.

use serde::{Deserialize, Serialize};

/// Whose answers to give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    #[default]
    Terraform,
    OpenTofu,
}

impl Dialect {
    pub fn name(self) -> &'static str {
        match self {
            Self::Terraform => "Terraform",
            Self::OpenTofu => "OpenTofu",
        }
    }

    /// Reads a name as users type it.
    pub fn named(name: &str) -> Option<Self> {
        match &*name.to_lowercase() {
            "terraform" => Some(Self::Terraform),
            "opentofu" | "tofu" => Some(Self::OpenTofu),
            _ => None,
        }
    }

    pub fn command(self) -> &'static str {
        match self {
            Self::Terraform => "terraform",
            Self::OpenTofu => "tofu",
        }
    }

    /// The release whose answers Planground gives.
    pub fn version(self) -> &'static str {
        match self {
            Self::Terraform => "1.15.5",
            Self::OpenTofu => "1.11.5",
        }
    }

    /// The host of a provider or module whose source names none.
    pub const fn registry(self) -> &'static str {
        match self {
            Self::Terraform => "registry.terraform.io",
            Self::OpenTofu => "registry.opentofu.org",
        }
    }

    pub fn has(self, difference: Difference) -> bool {
        difference.dialect() == self
    }
}

macro_rules! differences {
    ($($dialect:ident $name:ident: $description:literal,)*) => {
        /// A behaviour that only one of the tools has.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Difference {
            $(#[doc = $description] $name,)*
        }

        impl Difference {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn dialect(self) -> Dialect {
                match self {
                    $(Self::$name => Dialect::$dialect,)*
                }
            }

            pub fn description(self) -> &'static str {
                match self {
                    $(Self::$name => $description,)*
                }
            }
        }
    };
}

differences! {
    // Files and declarations
    OpenTofu TofuFiles: "Reads `.tofu` files, which hide `.tf` files of the same name.",
    OpenTofu OwnDeclarationErrors: "Gives some mistakes in declarations another title or place.",
    Terraform ConstVariables: "Has `const` on variables, and lets a module's source use no others.",
    Terraform OutputTypes: "Has `type` on outputs.",
    OpenTofu DeprecationNeedsReason: "Refuses a blank `deprecated`.",
    Terraform IgnoreNestedDeprecations: "Has `ignore_nested_deprecations` on module calls.",
    OpenTofu Enabled: "Has `enabled` in the `lifecycle` of resources and modules.",
    Terraform Actions: "Has `action` and `action_trigger` blocks.",
    OpenTofu ProviderForEach: "Has `for_each` on provider configurations.",
    OpenTofu StateEncryption: "Has the `encryption` block.",
    OpenTofu RemovedForgets: "A `removed` block without `destroy` forgets its object, with a warning.",
    Terraform RemovedConnection: "Has `connection` in `removed` blocks.",
    Terraform RemovedLifecycles: "Accepts several `lifecycle` blocks in `removed`; the last decides.",
    Terraform ResourcePrefix: "Accepts `resource.` before the addresses in `moved`, `removed` and `import`.",
    Terraform ChildImportsIgnored: "Ignores an `import` block in a called module instead of refusing it.",
    Terraform RootOutputsNotDeprecated: "Refuses `deprecated` on an output of the root module.",
    OpenTofu IgnoredAttributeWarning: "Warns of an object attribute that a variable's type drops.",
    Terraform StaticImportKeys: "Lets only an `import` with `for_each` compute its keys, and checks their kind against the resource.",
    Terraform ImportIdentity: "Has `identity` in `import` blocks.",

    // Expressions
    Terraform UnknownProviderFunction: "Titles a call to a missing function with `::` in its name `Unknown provider function`.",
    Terraform StrictTemplateString: "`templatestring` takes only a reference, reads no files and always gives a string.",
    OpenTofu NestedTemplates: "A template may call `templatefile` and `templatestring`, and may give null.",
    OpenTofu UnknownObjectsIndexLoosely: "Any `[key]` of an unknown object is an unknown of any type, even one that it lacks.",
    OpenTofu TofuObject: "`tofu.workspace` is another name for `terraform.workspace`.",

    // Functions
    OpenTofu CidrContains: "Has the function `cidrcontains`.",
    OpenTofu Base64Gunzip: "Has the function `base64gunzip`.",
    OpenTofu UrlDecode: "Has the function `urldecode`.",
    Terraform ConvertFunction: "Has the function `convert`.",
    Terraform UnknownCanBeSensitive: "`issensitive` is true, not unknown, of a sensitive unknown value.",
    Terraform UnknownResultsKeepMarks: "`lookup`, `tostring`, `file` and a few others keep a sensitive unknown argument's mark.",
    OpenTofu TransposeBlamesArgument: "Titles a null inside the argument of `transpose` `Invalid function argument`.",
    OpenTofu EphemeralAsNullForgets: "`ephemeralasnull` forgets what was known about an unknown value.",
    OpenTofu GlobBangNegates: "`fileset` reads `[!a]` like `[^a]`.",
    Terraform EncodeTfvarsTakesMaps: "`encode_tfvars` takes a map as well as an object.",
    OpenTofu EncodeNeedsKnownParts: "`encode_expr` and `encode_tfvars` refuse a value with unknown parts.",

    // Planning
    OpenTofu Exclude: "Has the `-exclude` option.",
    Terraform StateFlagDeprecated: "Warns that the `-state` option is deprecated.",
    Terraform TypedResourcesInValidation: "Knows a single resource's type while validating, and so finds more mistakes in unused code.",
    OpenTofu StrictForEachSets: "Refuses even an empty set of non-strings in `for_each`, titled `Invalid for_each argument`.",
    OpenTofu EphemeralCount: "Lets an ephemeral value decide a `count`.",
    OpenTofu EphemeralErrorTitles: "Has its own titles for an ephemeral value in the wrong place.",
    Terraform ValidationPointsAtTfvars: "Reports a failed validation in the tfvars file, not at the variable.",
    OpenTofu DeprecationTitles: "Has its own titles for the use of a deprecated variable, output or attribute, and sees an attribute only where a reference spells it out.",
    OpenTofu BlamesRefactoringBlock: "Points at the `import` or `removed` block, not at what it names.",
    OpenTofu ImportChecks: "Refuses a sensitive import id and two imports from one `for_each` into one instance; allows an empty id and unknown values in `for_each`.",
    OpenTofu FailedForEachIsUnknown: "Adds `Invalid for_each argument` to an error inside the expression.",
    OpenTofu ForgetWarningTitle: "Has its own title for the warning about forgotten objects.",
    OpenTofu ImpliedModuleMoves: "Adding or removing `count` on a module moves its resources to or from `[0]`.",
    OpenTofu EphemeralsInPlan: "Lists ephemeral resources in the JSON plan, and lets them wait for pending changes as data sources do.",
    Terraform KeyedDependsOnDefers: "A `depends_on` that names one instance, `a[0]`, can put off reading a data source.",
    Terraform TriggersSeeSensitivity: "An attribute in `replace_triggered_by` counts as changed when it only turns sensitive.",
    Terraform ForgettingIsOrdered: "Orders the forgetting of an object as it would its destruction, which can close a `Cycle`.",
    OpenTofu UnchangedBlocksPruned: "In an apply, a block with no change neither spreads `create_before_destroy` nor, as a target, brings its dependencies along.",

    // Tests
    Terraform TestStateKeys: "Has `state_key`, `parallel`, and `test` and `variable` blocks in a test file.",
    Terraform MockSources: "Has `source` and `override_during` on mocks, and allows functions in their values.",
    OpenTofu MocksKnownInPlan: "Gives a mocked resource's values while planning, and refuses one for an argument that is set or not computed.",
    OpenTofu OverridesWholeBlocks: "An override's `target` has no keys, and stands for every instance.",
    OpenTofu TestNamesFromState: "In a test's `variables`, `var` holds the module's defaults and the options' values, and `run` only each state's last apply. An `assert` has no `run`.",
    OpenTofu TestValuesForAllFiles: "The test directory's tfvars files also serve the test files beside the module.",
    Terraform MocksNeedMention: "A test file's provider replaces only one that the module under test itself names, not one that only a called module uses.",
    OpenTofu UnknownOutputsAssertedNull: "An `assert` reads an output's unknown parts as null.",
    Terraform UninitializedReferences: "Refuses an `assert` on a variable, local or resource that a targeted or failed plan did not evaluate.",
    Terraform EphemeralDefaultsLostInTests: "A run that applies must set every ephemeral variable, even one with a default.",
    Terraform MissedFailureFails: "An expected failure that an apply does not bring is a failure, and later runs go on.",
    Terraform EphemeralTestOutputs: "Lets a module under test have ephemeral outputs.",
    Terraform TestProgress: "Reports a test file's start and teardown.",

    // The plan as text and as JSON
    OpenTofu ForgottenInFull: "Prints every attribute of a forgotten object, and counts it in the `Plan:` line.",
    OpenTofu TaintedWording: "Says `is tainted, so it must be replaced`.",
    Terraform EqualLengthsByPosition: "Compares lists and lines by position when their number stays the same.",
    OpenTofu EagerElementPairing: "Shows more list elements as changed instead of removed and added.",
    OpenTofu JsonBeforeOtherText: "Prints a string as `jsonencode(…)` even if other text follows the JSON.",
    Terraform BlankStringsPrintAsNull: "Prints an empty string as `null` where the schema may be the old SDK's.",
    OpenTofu BlankArgumentsOmitted: "Prints a block's empty string as if it were unset.",
    OpenTofu ReplacementMarkedTwice: "Repeats `# forces replacement` on a value that turns unknown.",
    Terraform WriteOnlyNeverChanges: "Folds write-only attributes away in an update.",
    OpenTofu UnknownBlocksListParent: "Lists the enclosing block's attributes in blocks that turn unknown.",
    OpenTofu DetailedConfigurationJson: "Gives a variable's `type` and `required`, what is ephemeral or deprecated, and calls of providers' functions in the `configuration` of a plan in JSON.",
    OpenTofu ImportImpliesProvider: "Lists an imported resource's provider in the root module's `provider_config`, even if the resource is in a called module.",
    Terraform RelevantPathsFitSchema: "Ends each path in `relevant_attributes` where the resource's schema does.",
}
