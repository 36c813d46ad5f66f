#pragma once

#include <osg/ShaderMode>

#include <map>
#include <mutex>

namespace osg::composition
{
/// Modes that are made once and kept, so that all their users share programs. Safe on several threads.
template<class Key> class SharedModes
{
public:
    /// Calls make() if the key has no mode yet.
    template<class Make> ShaderMode* get(const Key& key, Make make)
    {
        const std::lock_guard lock(_mutex);
        ref_ptr<ShaderMode>& mode = _modes[key];
        if (!mode) mode = make();
        return mode.get();
    }

private:
    std::mutex _mutex;
    std::map<Key, ref_ptr<ShaderMode>> _modes;
};
} // namespace osg::composition
