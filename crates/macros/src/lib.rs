//! The attribute that turns a Rust function into a Java native.

use proc_macro::TokenStream;
use proc_macro2::TokenStream as Tokens;
use quote::{ToTokens, format_ident, quote};
use syn::{Error, FnArg, Ident, ItemFn, Pat, ReturnType, parse_macro_input};

/// Adds a JNI entry to a function, and lists it for registration.
///
/// The argument names the `Moment` at which the call is allowed: `anytime`, `local`, `collective`
/// or, by default, `exclusive`. All but `anytime` can be refused, so must return `Result`.
/// A `&Call` parameter is supplied by the bridge, not by Java.
#[proc_macro_attribute]
pub fn native(moment: TokenStream, function: TokenStream) -> TokenStream {
    let moment = parse_macro_input!(moment as Option<Ident>);
    let function = parse_macro_input!(function as ItemFn);
    expand(moment, &function)
        .unwrap_or_else(Error::into_compile_error)
        .into()
}

/// What one Rust parameter adds to the entry.
#[derive(Default)]
struct Parameter {
    declaration: Tokens,
    argument: Tokens,
    listing: Tokens,
}

fn expand(moment: Option<Ident>, function: &ItemFn) -> syn::Result<Tokens> {
    let moment = moment.map_or("exclusive".into(), |name| name.to_string());
    let moment = format_ident!("{}", camel_case(&format!("_{moment}")));
    let name = &function.sig.ident;
    let java_name = camel_case(&name.to_string());
    let result = match &function.sig.output {
        ReturnType::Type(_, result) => quote!(#result),
        ReturnType::Default => quote!(()),
    };
    let parameters = function.sig.inputs.iter().map(parameter);
    let parameters = parameters.collect::<syn::Result<Vec<_>>>()?;
    let declarations = parameters.iter().map(|each| &each.declaration);
    let arguments = parameters.iter().map(|each| &each.argument);
    let listings = parameters.iter().map(|each| &each.listing);
    Ok(quote! {
        #[allow(clippy::too_many_arguments)]
        #[inline(always)]
        #function

        const _: () = {
            use crate::bridge::{convert, entry, registry};

            unsafe extern "system" fn jni_entry(
                jni_env: *mut jni::sys::JNIEnv,
                _: jni::sys::jclass,
                #(#declarations)*
            ) -> <#result as convert::IntoJava>::Raw {
                // SAFETY: only the JVM calls this, with arguments of the registered types.
                unsafe {
                    entry::run(jni_env, entry::Moment::#moment, #[inline(always)] |jni_call| {
                        Ok(self::#name(#(#arguments),*))
                    })
                }
            }

            inventory::submit!(registry::Native {
                module: module_path!(),
                name: #java_name,
                parameters: &[#(#listings)*],
                result: <#result as convert::IntoJava>::TYPE,
                throws: <#result as convert::IntoJava>::THROWS,
                entry: || jni_entry as *mut std::ffi::c_void,
            });
        };
    })
}

fn parameter(input: &FnArg) -> syn::Result<Parameter> {
    let FnArg::Typed(typed) = input else {
        return Err(Error::new_spanned(input, "a native is a free function"));
    };
    let Pat::Ident(pattern) = &*typed.pat else {
        return Err(Error::new_spanned(input, "a parameter needs a name"));
    };
    let (name, ty) = (&pattern.ident, &typed.ty);
    let java_name = camel_case(name.to_string().trim_start_matches('_'));
    let (declaration, raw) = match ty.to_token_stream().to_string().as_str() {
        "& Call" => {
            return Ok(Parameter {
                argument: quote!(jni_call),
                ..Parameter::default()
            });
        }
        // Java takes a buffer apart far more cheaply than JNI can.
        "Buffer" => {
            let traits = format_ident!("{name}_traits");
            let range = format_ident!("{name}_range");
            (
                quote!(#name: jni::sys::jobject, #traits: i32, #range: i64,),
                quote!((#name, #traits, #range)),
            )
        }
        _ => (
            quote!(#name: <#ty as convert::FromJava>::Raw,),
            quote!(#name),
        ),
    };
    Ok(Parameter {
        declaration,
        argument: quote!(<#ty as convert::FromJava>::from_java(jni_call, #raw, #java_name)?),
        listing: quote!((#java_name, <#ty as convert::FromJava>::TYPE),),
    })
}

fn camel_case(snake: &str) -> String {
    let mut words = snake.split('_');
    let mut camel = words.next().unwrap_or_default().to_owned();
    for word in words.filter(|word| !word.is_empty()) {
        camel += &word[..1].to_uppercase();
        camel += &word[1..];
    }
    camel
}
