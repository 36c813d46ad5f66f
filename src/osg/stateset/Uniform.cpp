// A Uniform's identity, storage and links. Its typed accessors are in UniformValues.cpp.
#include <osg/Uniform>

#include "Ordering.h"
#include "ParentLinks.h"
#include "StateSetLinks.h"
#include "UniformStorage.h"

#include <osg/Notify>

#include <cstring>
#include <mutex>
#include <unordered_map>

namespace osg
{
namespace
{
void refuseChange(const Uniform& uniform, const std::string& why)
{
    OSG_WARN << "Uniform \"" << uniform.getName() << "\": " << why << '.' << std::endl;
}

std::string describeShape(const Uniform& uniform)
{
    return Uniform::getTypename(uniform.getType()) + ('[' + std::to_string(uniform.getNumElements()) + ']');
}

/// By bytes, so that NaN equals itself and the order is total.
template<class ArrayType> int orderOfBytes(const ArrayType* a, const ArrayType* b)
{
    const std::size_t size = a ? a->size() : 0;
    if (const int order = ordering::of(size, std::size_t(b ? b->size() : 0))) return order;
    return size == 0 ? 0
                     : ordering::of(std::memcmp(a->getDataPointer(), b->getDataPointer(), a->getTotalDataSize()), 0);
}
} // namespace

Uniform::Uniform() = default;

Uniform::Uniform(Type type, const std::string& name, int numElements) : _type(type)
{
    Uniform::setName(name);
    setNumElements(std::max(numElements, 0));
}

Uniform::Uniform(const Uniform& other, const CopyOp& copyop)
    : Object(other, copyop), _type(other._type), _numElements(other._numElements), _nameID(other._nameID),
      _updateCallback(copyop(other._updateCallback.get())), _eventCallback(copyop(other._eventCallback.get()))
{
    allocateDataArray();
    copyData(other);
}

Uniform::~Uniform() = default;

bool Uniform::setType(Type type)
{
    if (type == _type) return true;
    if (_type != UNDEFINED)
    {
        refuseChange(*this,
                     std::string("its type is ") + getTypename(_type) + " and cannot become " + getTypename(type));
        return false;
    }
    _type = type;
    allocateDataArray();
    return true;
}

void Uniform::setName(const std::string& name)
{
    if (!_name.empty() && name != _name) return refuseChange(*this, "it cannot be renamed \"" + name + '"');
    _name = name;
    _nameID = getNameID(name);
}

unsigned int Uniform::getNameID(const std::string& name)
{
    struct Names
    {
        std::mutex mutex;
        std::unordered_map<std::string, unsigned> ids;
    };
    // Never destroyed, since uniforms can be made during exit.
    static Names& names = *new Names;
    const std::lock_guard lock(names.mutex);
    return names.ids.try_emplace(name, unsigned(names.ids.size())).first->second;
}

void Uniform::setNumElements(unsigned int numElements)
{
    if (numElements == 0) return refuseChange(*this, "it needs at least one element");
    if (numElements == _numElements) return;
    if (_numElements != 0)
        return refuseChange(*this, "it is a " + describeShape(*this) + " and its length cannot change");
    _numElements = numElements;
    allocateDataArray();
}

unsigned int Uniform::getInternalArrayNumElements() const { return _numElements * getTypeNumComponents(_type); }

void Uniform::allocateDataArray()
{
    if (_numElements == 0) return;
    UniformStorage::withArrayOf(_type, [this](auto member) {
        auto& array = this->*member;
        if (!array.valid()) array = new std::remove_reference_t<decltype(*array)>(getInternalArrayNumElements());
    });
}

bool Uniform::isCompatibleType(Type type) const { return isCompatibleType(type, type); }

bool Uniform::isCompatibleType(Type first, Type second) const
{
    if (_type == UNDEFINED || first == UNDEFINED || second == UNDEFINED) return false;
    const Type own = getGlApiType(_type);
    if (own == getGlApiType(first) || own == getGlApiType(second)) return true;
    refuseChange(*this, std::string("its type is ") + getTypename(_type) + ", not " + getTypename(first));
    return false;
}

int Uniform::compare(const Uniform& other) const
{
    if (this == &other) return 0;
    if (const int order =
            ordering::of(std::tie(_type, _numElements, _name), std::tie(other._type, other._numElements, other._name)))
        return order;
    return compareData(other);
}

int Uniform::compareData(const Uniform& other) const
{
    int order = 0;
    UniformStorage::withArrayOf(
        _type, [&](auto member) { order = orderOfBytes((this->*member).get(), (other.*member).get()); });
    return order;
}

void Uniform::copyData(const Uniform& other)
{
    if (_type != other._type || _numElements != other._numElements)
        return refuseChange(*this,
                            "a " + describeShape(*this) + " cannot take the values of a " + describeShape(other));
    UniformStorage::withArrayOf(_type, [&](auto member) {
        auto *to = (this->*member).get(), *from = (other.*member).get();
        if (to && from && to != from) to->assign(from->begin(), from->end());
    });
    dirty();
}

template<class ArrayType>
bool UniformStorage::share(Uniform& uniform, ref_ptr<ArrayType>& held, ArrayType* array, GLenum numberType)
{
    if (!array) return false;
    if (Uniform::getInternalArrayType(uniform._type) != numberType ||
        array->size() != uniform.getInternalArrayNumElements())
    {
        refuseChange(uniform, "a " + describeShape(uniform) + " cannot use a " + array->className() + " of " +
                                  std::to_string(array->size()) + " numbers");
        return false;
    }
    held = array;
    uniform.dirty();
    return true;
}

bool Uniform::setArray(FloatArray* array) { return UniformStorage::share(*this, _floatArray, array, GL_FLOAT); }

bool Uniform::setArray(DoubleArray* array) { return UniformStorage::share(*this, _doubleArray, array, GL_DOUBLE); }

bool Uniform::setArray(IntArray* array) { return UniformStorage::share(*this, _intArray, array, GL_INT); }

bool Uniform::setArray(UIntArray* array) { return UniformStorage::share(*this, _uintArray, array, GL_UNSIGNED_INT); }

bool Uniform::setArray(Int64Array* array) { return UniformStorage::share(*this, _int64Array, array, GL_INT64_ARB); }

bool Uniform::setArray(UInt64Array* array)
{
    return UniformStorage::share(*this, _uint64Array, array, GL_UNSIGNED_INT64_ARB);
}

void Uniform::addParent(StateSet* parent) { parentLinks::add(_parents, _parentIndex, parent); }

void Uniform::removeParent(StateSet* parent) { parentLinks::remove(_parents, _parentIndex, parent); }

void Uniform::setUpdateCallback(UniformCallback* callback)
{
    StateSet::Links::setCallback(_updateCallback, callback, _parents, StateSet::Links::countUpdateCallback);
}

void Uniform::setEventCallback(UniformCallback* callback)
{
    StateSet::Links::setCallback(_eventCallback, callback, _parents, StateSet::Links::countEventCallback);
}
} // namespace osg
