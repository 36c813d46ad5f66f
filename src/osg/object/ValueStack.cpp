#include <osg/ValueStack>

#include <utility>

namespace osg
{

ValueStack::ValueStack() = default;
ValueStack::ValueStack(const ValueStack& other, const CopyOp& copyop)
    : Object(other, copyop), _valuesMap(other._valuesMap)
{}
ValueStack::~ValueStack() = default;

void ValueStack::push(const Referenced* key, Object* value) { _valuesMap[key].emplace_back(value); }

void ValueStack::pop(const Referenced* key)
{
    const auto stack = _valuesMap.find(key);
    if (stack != _valuesMap.end() && !stack->second.empty()) stack->second.pop_back();
}

void ValueStack::push(ValueMap* valueMap)
{
    if (!valueMap) return;
    for (const auto& [key, value] : valueMap->getKeyValueMap()) push(key.get(), value.get());
}

void ValueStack::pop(ValueMap* valueMap)
{
    if (!valueMap) return;
    for (const auto& entry : valueMap->getKeyValueMap()) pop(entry.first.get());
}

const Object* ValueStack::getValue(const Referenced* key) const
{
    const auto stack = _valuesMap.find(key);
    return stack == _valuesMap.end() || stack->second.empty() ? nullptr : stack->second.back().get();
}

Object* ValueStack::getValue(const Referenced* key) { return const_cast<Object*>(std::as_const(*this).getValue(key)); }

} // namespace osg
