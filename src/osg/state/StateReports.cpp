// OpenGL errors, and State's stacks as text.
#include <osg/State>

#include "Stacks.h"

#include <osg/Notify>

#include <sstream>

namespace osg
{
namespace
{
std::string inHex(GLenum value)
{
    std::ostringstream text;
    text << "0x" << std::hex << value;
    return text.str();
}

/// The place is put into words only if there is an error.
template<class Describe> bool reportGLError(Describe place)
{
    constexpr const char* names[] = {"invalid enumerant",
                                     "invalid value",
                                     "invalid operation",
                                     "stack overflow",
                                     "stack underflow",
                                     "out of memory",
                                     "invalid framebuffer operation"};
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR) return false;
    const GLenum index = error - GL_INVALID_ENUM;
    OSG_WARN << "Warning: detected OpenGL error '" << (index < std::size(names) ? names[index] : inHex(error)) << "' "
             << place() << std::endl;
    return true;
}

std::string describeEntry(StateAttribute::GLModeValue value) { return std::to_string(value); }

std::string describeEntry(const StateSet::DefinePair& entry)
{
    return '"' + entry.first + "\"/" + describeEntry(entry.second);
}

template<class T> std::string describeEntry(const std::pair<const T*, StateAttribute::OverrideValue>& entry)
{
    return entry.first->className() + ("(" + entry.first->getName() + ")/") + describeEntry(entry.second);
}

template<class Entries> void printEntries(std::ostream& out, const Entries& entries)
{
    out << '[';
    for (const auto& entry : entries) out << ' ' << describeEntry(entry);
    out << " ]\n";
}

template<class Map> void printNamedStacks(std::ostream& out, const char* kind, const Map& stacks)
{
    for (const auto& [name, stack] : stacks) stack.print(out << kind << ' ' << name << ": ");
}
} // namespace

bool State::checkGLErrors(const char* place, const char* detail) const
{
    return reportGLError(
        [&] { return std::string("at ") + (place ? place : "an unnamed place") + ' ' + (detail ? detail : ""); });
}

bool State::checkGLErrors(StateAttribute::GLMode mode) const
{
    return reportGLError([&] { return "after applying mode " + inHex(mode); });
}

bool State::checkGLErrors(const StateAttribute* attribute) const
{
    return reportGLError([&] { return std::string("after applying ") + attribute->className(); });
}

void State::ModeStack::print(std::ostream& out) const
{
    printEntries(out << "mode " << inHex(mode) << (last_applied_value ? " on " : " off "), valueVec);
}

void State::AttributeStack::print(std::ostream& out) const
{
    printEntries(out << "attribute " << slot.first << '.' << slot.second << ' ', attributeVec);
}

void State::UniformStack::print(std::ostream& out) const { printEntries(out, uniformVec); }

void State::DefineStack::print(std::ostream& out) const { printEntries(out, defineVec); }

void State::print(std::ostream& out) const
{
    const auto printStack = [&out](const auto& stack) {
        if (stack.unit != NO_UNIT) out << "unit " << stack.unit << ' ';
        stack.print(out);
    };
    out << _stateStateStack.size() << " StateSets\n";
    _stacks->forEachMode(printStack);
    _stacks->forEachAttribute(printStack);
    printNamedStacks(out, "uniform", _uniformMap);
    printNamedStacks(out, "define", _defineMap.map);
}
} // namespace osg
