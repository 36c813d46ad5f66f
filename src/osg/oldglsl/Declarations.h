#pragma once

#include "TokenEditor.h"

namespace osg::oldglsl
{
/// One name of a declaration, as indices of tokens.
struct Declarator
{
    std::size_t name;
    std::size_t equals; ///< `end` if there is no initialiser
    std::size_t end;    ///< the comma or semicolon
};

/// A statement outside any function, as indices of tokens.
struct Declaration
{
    std::size_t first;
    std::size_t type; ///< what follows the qualifiers
    std::size_t end;  ///< the semicolon
    /// The name of the struct or block that it defines, or empty.
    std::string_view aggregate;
    std::vector<Declarator> declarators;

    bool hasQualifier(const TokenEditor& tokens, std::string_view word) const;
    /// The text after `location =`, or empty.
    std::string_view location(const TokenEditor& tokens) const;
};

/// Functions and their prototypes are left out.
std::vector<Declaration> globalDeclarations(const TokenEditor& tokens);

/// Erases the declarators that are marked, and the whole statement if all are.
void eraseDeclarators(TokenEditor& tokens, const Declaration& declaration, const std::vector<bool>& marked);
} // namespace osg::oldglsl
