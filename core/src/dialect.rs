//! Where Terraform and OpenTofu differ. No other file compares dialects.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

    /// The release whose answers Planground gives.
    pub fn version(self) -> &'static str {
        match self {
            Self::Terraform => "1.15.5",
            Self::OpenTofu => "1.11.5",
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

    // Expressions
    OpenTofu TofuObject: "`tofu.workspace` is another name for `terraform.workspace`.",

    // Functions
    OpenTofu CidrContains: "Has the function `cidrcontains`.",

    // Planning
    OpenTofu Exclude: "Has the `-exclude` option.",
    OpenTofu ImpliedModuleMoves: "Adding or removing `count` on a module moves its resources to or from `[0]`.",
}
