#pragma once

#include "osg/pipeline/FixedFunctionState.h"

#include <osg/State>

#include <algorithm>
#include <initializer_list>

/// OpenGL answers a value out of range with an error and keeps the old one. These do the same with one warning, so
/// that the pipeline only ever sees legal state.
namespace osg::fixed
{
void refuseValue(const char* what, const char* allowed);
void refuseEnumerant(const char* what, GLenum value);
void refuseIndex(const StateAttribute& attribute, const char* kind, unsigned index, unsigned limit);

template<class T> void assignIf(bool legal, T& field, T value, const char* what, const char* allowed)
{
    if (legal)
        field = value;
    else
        refuseValue(what, allowed);
}

inline bool isOneOf(GLenum value, std::initializer_list<GLenum> legal)
{
    return std::find(legal.begin(), legal.end(), value) != legal.end();
}

inline void assignEnumerant(bool legal, GLenum& field, GLenum value, const char* what)
{
    if (legal)
        field = value;
    else
        refuseEnumerant(what, value);
}

/// OpenGL clamps the colours of fog and of the texture environment when it is given them.
inline Vec4f saturated(Vec4f color)
{
    for (int i = 0; i < 4; ++i) color[i] = std::clamp(color[i], 0.0f, 1.0f);
    return color;
}

inline bool hasSlot(const StateAttribute& attribute, const char* kind, unsigned index, unsigned limit)
{
    if (index >= limit) refuseIndex(attribute, kind, index, limit);
    return index < limit;
}

inline bool hasActiveUnit(const StateAttribute& attribute, const State& state)
{
    return hasSlot(attribute, "texture unit", state.getActiveTextureUnit(), pipeline::maxTextureUnits);
}
} // namespace osg::fixed
