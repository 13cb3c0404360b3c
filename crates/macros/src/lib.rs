//! The attribute that turns a Rust function into a Java native.

use proc_macro::TokenStream;
use proc_macro2::TokenStream as Tokens;
use quote::{ToTokens, format_ident, quote};
use syn::punctuated::Punctuated;
use syn::{Error, FnArg, Ident, ItemFn, Pat, ReturnType, Token, parse_macro_input};

/// Adds a JNI entry to a function, and lists it for registration.
///
/// The argument names the `Moment` at which the call is allowed: `anytime`, `local`, `collective`
/// or, by default, `exclusive`. A further `brief` is for a call that may take only nanoseconds, and
/// whose body is small. Java does not pass a parameter of type `&Call` or `Mailbox`.
#[proc_macro_attribute]
pub fn native(words: TokenStream, function: TokenStream) -> TokenStream {
    let words = parse_macro_input!(words with Punctuated::<Ident, Token![,]>::parse_terminated);
    let is_brief = words.iter().any(|it| it == "brief");
    let moment = words.into_iter().find(|it| it != "brief");
    let function = parse_macro_input!(function as ItemFn);
    expand(moment, is_brief, &function)
        .unwrap_or_else(Error::into_compile_error)
        .into()
}

/// What one Rust parameter adds to the entry.
#[derive(Default)]
struct Parameter {
    declaration: Tokens,
    argument: Tokens,
    listing: Tokens,
    needs_mailbox: bool,
}

fn expand(moment: Option<Ident>, is_brief: bool, function: &ItemFn) -> syn::Result<Tokens> {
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
    let has_mailbox = parameters.iter().any(|each| each.needs_mailbox);
    let (mailbox_declaration, mailbox) = match has_mailbox {
        true => (quote!(jni_mailbox: *mut i64,), quote!(jni_mailbox)),
        false => (quote!(), quote!(std::ptr::null_mut())),
    };
    Ok(quote! {
        #[allow(clippy::too_many_arguments)]
        #[inline(always)]
        #function

        const _: () = {
            unsafe extern "system" fn jni_entry(
                jni_env: *mut jvm::sys::JNIEnv,
                _: jvm::sys::jclass,
                #mailbox_declaration
                #(#declarations)*
            ) -> <#result as jvm::IntoJava>::Raw {
                // SAFETY: only the generated Java calls this, with arguments of these types.
                unsafe {
                    let entry = (jvm::Moment::#moment, #is_brief);
                    jvm::run((jni_env, #mailbox), entry, #[inline(always)] move |jni_call, _is_only_call| {
                        Ok(self::#name(#(#arguments),*))
                    })
                }
            }

            jvm::submit!(jvm::Native {
                module: module_path!(),
                name: #java_name,
                moment: jvm::Moment::#moment,
                has_mailbox: #has_mailbox,
                parameters: &[#(#listings)*],
                result: <#result as jvm::IntoJava>::TYPE,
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
    let [traits, range, offset, first] =
        ["traits", "range", "offset", "first"].map(|part| format_ident!("{name}_{part}"));
    let text = ty.to_token_stream().to_string();
    let needs_mailbox =
        matches!(&*text, "Target" | "Mailbox" | "Counts") || text.starts_with("List <");
    let number_type = match text.ends_with("< Datatype >") {
        true => quote!(jvm::JavaType::DATATYPE),
        false => quote!(<i64 as jvm::FromJava>::TYPE),
    };
    let (declaration, argument, java_type) = match text.as_str() {
        "& Call" => {
            return Ok(Parameter {
                argument: quote!(jni_call),
                ..Parameter::default()
            });
        }
        "Mailbox" => {
            let argument = quote!(jni_call.mailbox());
            return Ok(Parameter {
                argument,
                needs_mailbox,
                ..Parameter::default()
            });
        }
        // Java takes a buffer apart far more cheaply than JNI can.
        "Source" | "Target" => (
            quote!(#name: jvm::sys::jobject, #traits: i32, #range: i64, #offset: i32, #first: u64,),
            quote!(jni_call.buffer((#name, #traits, #range, #first), #java_name)
                .starting_at(#offset, #first, codes::Kept::#ty)),
            quote!(jvm::JavaType::buffer(jvm::Role::#ty)),
        ),
        "WholeBuffer" => (
            quote!(#name: jvm::sys::jobject, #traits: i32, #range: i64, #first: u64,),
            quote!(jni_call.buffer((#name, #traits, #range, #first), #java_name)),
            quote!(jvm::JavaType::WHOLE_BUFFER),
        ),
        _ if text.starts_with("Live <") => (
            quote!(#name: i64,),
            quote!(jni_call.live(_is_only_call, #name, #java_name)?),
            number_type,
        ),
        _ => (
            quote!(#name: <#ty as jvm::FromJava>::Raw,),
            quote!(<#ty as jvm::FromJava>::from_java(jni_call, #name, #java_name)?),
            match text.starts_with("Id <") {
                true => number_type,
                false => quote!(<#ty as jvm::FromJava>::TYPE),
            },
        ),
    };
    Ok(Parameter {
        declaration,
        argument,
        listing: quote!((#java_name, #java_type),),
        needs_mailbox,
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
