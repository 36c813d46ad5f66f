#pragma once

#include <osg/BufferObject>

namespace osg::geometry
{

/// For an attribute that shows data to shaders. They may write to its OpenGL buffer, so an array that has clients is
/// always drawn from there, and never from a copy in a batch.
inline void replaceClientData(Object& client, ref_ptr<BufferData>& held, BufferData* data)
{
    if (data) data->addClient(&client);
    if (held) held->removeClient(&client);
    held = data;
    if (data) BufferData::noteEdit();
}

} // namespace osg::geometry
