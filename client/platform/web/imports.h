/* imports.h: how C and the page's JavaScript call each other. Only numbers cross: a pointer is an
 * offset into the module's memory, and a 64-bit integer is a BigInt. */
#pragma once

/* Goes before the declaration of a function that the page gives as `imports[module][name]`. */
#define PAGE_IMPORT(module, name) __attribute__((import_module(module), import_name(name)))

/* Goes before a function that the page calls as `exports[name]`. The linker takes a file from a
 * library only if something else in that file is used. */
#define PAGE_EXPORT(name) __attribute__((export_name(name)))
