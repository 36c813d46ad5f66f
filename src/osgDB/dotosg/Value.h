#pragma once

#include <osg/Quat>

#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace osgDB
{
class Field;
}

namespace osgDB::dotosg
{

/// The text as one token.
std::string inQuotes(std::string_view text);

/// The words for a set of numbers. Where two have one number, the first is written and both are read.
class Names
{
public:
    using Entry = std::pair<std::string_view, int>;

    Names(std::initializer_list<Entry> entries) : _entries(entries) {}
    /// From "A, B, C" and the values in the same order. `prefix` is dropped from each name.
    Names(std::string_view list, std::initializer_list<int> values, std::string_view prefix = {});

    /// These and further spellings.
    Names with(const Names& more) const;
    const Entry* find(std::string_view name) const;
    const Entry* find(int value) const;

private:
    std::vector<Entry> _entries;
};

/// NAMES(osg::Fog::Mode, LINEAR, EXP): enumerators under their own names.
#define NAMES(Enum, ...)                                                                                               \
    [] {                                                                                                               \
        using enum Enum;                                                                                               \
        return osgDB::dotosg::Names(#__VA_ARGS__, {__VA_ARGS__});                                                      \
    }()
/// GL_NAMES("GL_", GL_POINTS, GL_LINES): OpenGL's constants, less a prefix.
#define GL_NAMES(prefix, ...) osgDB::dotosg::Names(#__VA_ARGS__, {__VA_ARGS__}, prefix)

/// How reals are written.
struct Precision
{
    int digits = 0; ///< 0 for the fewest that read back exactly
    bool allowsNaN = true;
};

/// A variable, and the way that it is spelt in a file: one token, or one for each component.
class Value
{
public:
    enum Kind : unsigned char
    {
        TrueFalse, ///< A flag is read in any of these three spellings.
        OnOff,
        OneZero,
        Signed,
        Unsigned,
        Hex,
        BareHex,  ///< with no "0x"
        LooseHex, ///< decimal, unless it has letters: OpenSceneGraph writes it in either base
        Real,
        Quoted,
        Word,       ///< in quotes only if it needs them
        Enumerator, ///< one of the names
        Constant    ///< one of the names, or any number
    };

    Value(Kind kind, void* data, std::size_t width, std::size_t count = 1, const Names* names = nullptr)
        : _data(data), _names(names), _kind(kind), _width(width), _count(count)
    {}

    template<class T> Value(T* first, std::size_t count) : Value(kindOf<T>(), first, sizeof(T), count) {}
    template<class T, class = std::enable_if_t<std::is_arithmetic_v<T>>> Value(T& number) : Value(&number, 1) {}
    template<class Vec, int Count = Vec::num_components> Value(Vec& vector) : Value(vector.ptr(), Count) {}
    Value(osg::Quat& rotation) : Value(rotation._v, 4) {}
    Value(std::string& text) : Value(Quoted, &text, sizeof(std::string)) {}

    std::size_t count() const { return _count; }
    bool isNumeric() const { return _kind >= Signed && _kind <= Real; }
    /// What a token has to be, for messages.
    const char* expectation() const;

    /// Stores one component. False if the token does not suit it.
    bool parse(const Field& token, std::size_t component) const;
    /// Adds one component to a line. False if a NaN had to be changed.
    bool print(std::string& line, std::size_t component, const Precision& precision) const;

    template<class T> static constexpr Kind kindOf()
    {
        if (std::is_same_v<T, bool>) return TrueFalse;
        return std::is_floating_point_v<T> ? Real : std::is_signed_v<T> ? Signed : Unsigned;
    }

private:
    bool parseInteger(const Field& token, void* target) const;
    bool parseName(const Field& token, void* target) const;
    long long integerAt(const void* source) const;

    void* _data;
    const Names* _names;
    Kind _kind;
    std::size_t _width;
    std::size_t _count;
};

/// A number or flag in another spelling than its type's usual one.
template<class T> Value spelt(Value::Kind kind, T& variable) { return {kind, &variable, sizeof(T)}; }

template<class T> Value named(T& variable, const Names& names)
{
    static_assert(sizeof(T) == sizeof(int));
    return {std::is_enum_v<T> ? Value::Enumerator : Value::Constant, &variable, sizeof(T), 1, &names};
}

} // namespace osgDB::dotosg
