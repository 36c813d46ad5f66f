#pragma once

#include <osgTerrain/Layer>

#include <algorithm>

namespace osgTerrain
{
/// The bound of a layer where `locator` puts it. With a scale of 0 it is flat; otherwise its values are heights.
osg::BoundingSphere boundOf(const Layer& layer, const Locator& locator, float verticalScale);

/// The layer that a switch has chosen or a proxy stands for, through any number of them. It may be null.
Layer* resolved(Layer* layer);

/// Null unless the layer's data is a HeightField.
osg::HeightField* heightFieldOf(Layer* layer);

/// Serves the shorter forms of getValue from a layer's own form for a Vec4.
template<class Value> bool leadingComponents(bool found, const osg::Vec4& all, Value& value)
{
    if (!found) return false;
    if constexpr (std::is_same_v<Value, float>)
        value = all.x();
    else
        std::copy_n(all.ptr(), Value::num_components, value.ptr());
    return true;
}

/// A part of a layer, copied if the CopyOp says so.
template<class T> T* copyOf(const osg::ref_ptr<T>& part, const osg::CopyOp& copyop)
{
    return static_cast<T*>(copyop(part.get()));
}
} // namespace osgTerrain

/// Defines Class::getValue for one type.
#define OSGTERRAIN_SHORT_VALUE(Class, Value)                                                                           \
    bool Class::getValue(unsigned int i, unsigned int j, Value& value) const                                           \
    {                                                                                                                  \
        osg::Vec4 all;                                                                                                 \
        return leadingComponents(Class::getValue(i, j, all), all, value);                                              \
    }
#define OSGTERRAIN_SHORT_VALUES(Class)                                                                                 \
    OSGTERRAIN_SHORT_VALUE(Class, float)                                                                               \
    OSGTERRAIN_SHORT_VALUE(Class, osg::Vec2)                                                                           \
    OSGTERRAIN_SHORT_VALUE(Class, osg::Vec3)
