#include <osg/ValueMap>

#include <utility>

namespace osg
{

ValueMap::ValueMap() = default;
ValueMap::~ValueMap() = default;

ValueMap::ValueMap(const ValueMap& other, const CopyOp& copyop)
    : Object(other, copyop), _keyValueMap(other._keyValueMap)
{
    for (auto& [key, value] : _keyValueMap) value = copyop(value.get());
}

Object* ValueMap::setValue(const Referenced* key, Object* object) { return _keyValueMap[key] = object; }

const Object* ValueMap::getValue(const Referenced* key) const
{
    const auto entry = _keyValueMap.find(key);
    return entry == _keyValueMap.end() ? nullptr : entry->second.get();
}

Object* ValueMap::getValue(const Referenced* key) { return const_cast<Object*>(std::as_const(*this).getValue(key)); }

} // namespace osg
