#include <osg/Geometry>

#include "DeprecatedData.h"
#include "VertexInputs.h"

#include <algorithm>

namespace osg
{
namespace
{

Array* arrayAt(const Geometry::ArrayList& list, unsigned index)
{
    return index < list.size() ? list[index].get() : nullptr;
}

ref_ptr<Array>& placeIn(Geometry::ArrayList& list, unsigned index)
{
    if (index >= list.size()) list.resize(index + std::size_t(1));
    return list[index];
}

bool refuseEdit(const Geometry& geometry, const char* function, const std::string& cause)
{
    OSG_WARN << geometry::describe(geometry) << ": " << function << " is ignored, because " << cause << '.'
             << std::endl;
    return false;
}

bool refuseSet(const Geometry& geometry, const char* function, const PrimitiveSet* set, unsigned index)
{
    return refuseEdit(geometry, function, set ? "there is no place " + std::to_string(index) : "the set is null");
}

Geometry::AttributeBinding oldBindingOf(const Array* array)
{
    return Geometry::AttributeBinding(std::max(getBinding(array), Array::BIND_OFF));
}

} // namespace

Geometry::Geometry()
{
    _libraryType = &typeid(Geometry);
    _useVertexBufferObjects = false;
}

Geometry::Geometry(const Geometry& other, const CopyOp& copyop)
    : Drawable(other, copyop), _primitives(other._primitives), _vertexArray(other._vertexArray),
      _normalArray(other._normalArray), _colorArray(other._colorArray),
      _secondaryColorArray(other._secondaryColorArray), _fogCoordArray(other._fogCoordArray),
      _texCoordList(other._texCoordList), _vertexAttribList(other._vertexAttribList),
      _containsDeprecatedData(other._containsDeprecatedData)
{
    _libraryType = &typeid(Geometry);
    forEachArray(*this, [&](ref_ptr<Array>& array) { array = copyop(array.get()); });
    for (ref_ptr<PrimitiveSet>& set : _primitives) set = copyop(set.get());
    if (copyop.getCopyFlags() & (CopyOp::DEEP_COPY_ARRAYS | CopyOp::DEEP_COPY_PRIMITIVES)) configureBufferObjects();
}

Geometry::~Geometry() = default;

bool Geometry::empty() const
{
    bool found = !_primitives.empty() || !_texCoordList.empty() || !_vertexAttribList.empty();
    forEachArray(*this, [&](const ref_ptr<Array>&) { found = true; });
    return !found;
}

void Geometry::replaceArray(ref_ptr<Array>& member, Array* array, Array::Binding binding)
{
    if (array && binding != Array::BIND_UNDEFINED) array->setBinding(binding);
    member = array;
    if (array) addVertexBufferObjectIfRequired(array);
    dirtyGLObjects();
}

void Geometry::setVertexArray(Array* array)
{
    replaceArray(_vertexArray, array,
                 getBinding(array) == Array::BIND_UNDEFINED ? Array::BIND_PER_VERTEX : Array::BIND_UNDEFINED);
    dirtyBound();
}

void Geometry::setNormalArray(Array* array, Array::Binding binding) { replaceArray(_normalArray, array, binding); }

void Geometry::setColorArray(Array* array, Array::Binding binding) { replaceArray(_colorArray, array, binding); }

void Geometry::setSecondaryColorArray(Array* array, Array::Binding binding)
{
    replaceArray(_secondaryColorArray, array, binding);
}

void Geometry::setFogCoordArray(Array* array, Array::Binding binding) { replaceArray(_fogCoordArray, array, binding); }

void Geometry::setTexCoordArray(unsigned int unit, Array* array, Array::Binding binding)
{
    replaceArray(placeIn(_texCoordList, unit), array,
                 binding == Array::BIND_UNDEFINED ? Array::BIND_PER_VERTEX : binding);
}

void Geometry::setVertexAttribArray(unsigned int index, Array* array, Array::Binding binding)
{
    replaceArray(placeIn(_vertexAttribList, index), array, binding);
    if (index == 0 && !_vertexArray) dirtyBound();
}

Array* Geometry::getTexCoordArray(unsigned int unit) { return arrayAt(_texCoordList, unit); }
const Array* Geometry::getTexCoordArray(unsigned int unit) const { return arrayAt(_texCoordList, unit); }
Array* Geometry::getVertexAttribArray(unsigned int index) { return arrayAt(_vertexAttribList, index); }
const Array* Geometry::getVertexAttribArray(unsigned int index) const { return arrayAt(_vertexAttribList, index); }

void Geometry::setTexCoordArrayList(const ArrayList& arrays)
{
    _texCoordList = arrays;
    configureBufferObjects();
    dirtyGLObjects();
}

void Geometry::setVertexAttribArrayList(const ArrayList& arrays)
{
    _vertexAttribList = arrays;
    configureBufferObjects();
    dirtyGLObjects();
}

void Geometry::primitivesChanged(PrimitiveSet* added)
{
    if (added) addElementBufferObjectIfRequired(added);
    dirtyGLObjects();
    dirtyBound();
}

void Geometry::setPrimitiveSetList(const PrimitiveSetList& sets)
{
    _primitives = sets;
    configureBufferObjects();
    primitivesChanged(nullptr);
}

bool Geometry::addPrimitiveSet(PrimitiveSet* set)
{
    return set ? insertPrimitiveSet(getNumPrimitiveSets(), set) : refuseSet(*this, "addPrimitiveSet", set, 0);
}

bool Geometry::setPrimitiveSet(unsigned int index, PrimitiveSet* set)
{
    if (!set || index >= _primitives.size()) return refuseSet(*this, "setPrimitiveSet", set, index);
    _primitives[index] = set;
    primitivesChanged(set);
    return true;
}

bool Geometry::insertPrimitiveSet(unsigned int index, PrimitiveSet* set)
{
    if (!set || index > _primitives.size()) return refuseSet(*this, "insertPrimitiveSet", set, index);
    _primitives.insert(_primitives.begin() + index, set);
    primitivesChanged(set);
    return true;
}

bool Geometry::removePrimitiveSet(unsigned int index, unsigned int count)
{
    if (count == 0) return false;
    if (index >= _primitives.size())
        return refuseEdit(*this, "removePrimitiveSet", "there is no set " + std::to_string(index));
    const auto first = _primitives.begin() + index;
    _primitives.erase(first, first + std::min(count, getNumPrimitiveSets() - index));
    primitivesChanged(nullptr);
    return true;
}

unsigned int Geometry::getPrimitiveSetIndex(const PrimitiveSet* set) const
{
    const auto isSet = [set](const ref_ptr<PrimitiveSet>& candidate) { return candidate.get() == set; };
    return unsigned(std::find_if(_primitives.begin(), _primitives.end(), isSet) - _primitives.begin());
}

bool Geometry::getArrayList(ArrayList& arrays) const
{
    const std::size_t before = arrays.size();
    forEachArray(*this, [&](const ref_ptr<Array>& array) { arrays.push_back(array); });
    return arrays.size() > before;
}

bool Geometry::getDrawElementsList(DrawElementsList& elements) const
{
    const std::size_t before = elements.size();
    for (const ref_ptr<PrimitiveSet>& set : _primitives)
        if (set && set->getDrawElements()) elements.push_back(set->getDrawElements());
    return elements.size() > before;
}

bool Geometry::containsSharedArrays() const
{
    bool shared = false;
    forEachArray(*this, [&](const ref_ptr<Array>& array) { shared |= array->referenceCount() > 1; });
    return shared;
}

void Geometry::duplicateSharedArrays()
{
    forEachArray(*this, [](ref_ptr<Array>& array) {
        if (array->referenceCount() > 1) array = osg::clone(array.get(), CopyOp::DEEP_COPY_ARRAYS);
    });
    configureBufferObjects();
    dirtyGLObjects();
}

void Geometry::configureBufferObjects()
{
    forEachArray(*this, [this](ref_ptr<Array>& array) { addVertexBufferObjectIfRequired(array.get()); });
    for (const ref_ptr<PrimitiveSet>& set : _primitives)
        if (set) addElementBufferObjectIfRequired(set.get());
}

VertexBufferObject* Geometry::getOrCreateVertexBufferObject()
{
    VertexBufferObject* buffer = nullptr;
    forEachArray(*this, [&](ref_ptr<Array>& array) {
        if (!buffer) buffer = array->getVertexBufferObject();
    });
    return buffer ? buffer : new VertexBufferObject;
}

ElementBufferObject* Geometry::getOrCreateElementBufferObject()
{
    for (const ref_ptr<PrimitiveSet>& set : _primitives)
    {
        DrawElements* elements = set ? set->getDrawElements() : nullptr;
        if (ElementBufferObject* buffer = elements ? elements->getElementBufferObject() : nullptr) return buffer;
    }
    return new ElementBufferObject;
}

void Geometry::addVertexBufferObjectIfRequired(Array* array)
{
    const bool perVertex =
        array->getBinding() == Array::BIND_PER_VERTEX || array->getBinding() == Array::BIND_UNDEFINED;
    if (perVertex && !array->getBufferObject()) array->setBufferObject(getOrCreateVertexBufferObject());
}

void Geometry::addElementBufferObjectIfRequired(PrimitiveSet* set)
{
    if (set->getDrawElements() && !set->getBufferObject()) set->setBufferObject(getOrCreateElementBufferObject());
}

void Geometry::setUseVertexBufferObjects(bool use)
{
    if (use)
    {
        forEachArray(*this, [this](ref_ptr<Array>& array) {
            if (!array->getBufferObject()) array->setBufferObject(getOrCreateVertexBufferObject());
        });
        configureBufferObjects();
    }
    Drawable::setUseVertexBufferObjects(use);
}

unsigned int Geometry::getGLObjectSizeHint() const
{
    unsigned size = 0;
    forEachArray(*this, [&](const ref_ptr<Array>& array) { size += array->getTotalDataSize(); });
    for (const ref_ptr<PrimitiveSet>& set : _primitives)
        if (set) size += sizeof(GLuint) * set->getNumIndices();
    return size;
}

void Geometry::rebindArray(Array* array, AttributeBinding binding, const char* role)
{
    if (!array)
    {
        if (binding != BIND_OFF) refuseEdit(*this, "a binding", std::string("there is no ") + role + " array yet");
        return;
    }
    array->setBinding(Array::Binding(binding));
    addVertexBufferObjectIfRequired(array);
    _containsDeprecatedData |= array->getBinding() == geometry::bindPerPrimitive;
    dirtyGLObjects();
}

void Geometry::setNormalBinding(AttributeBinding binding) { rebindArray(getNormalArray(), binding, "normal"); }

void Geometry::setColorBinding(AttributeBinding binding) { rebindArray(getColorArray(), binding, "colour"); }

void Geometry::setSecondaryColorBinding(AttributeBinding binding)
{
    rebindArray(getSecondaryColorArray(), binding, "secondary colour");
}

void Geometry::setFogCoordBinding(AttributeBinding binding)
{
    rebindArray(getFogCoordArray(), binding, "fog coordinate");
}

void Geometry::setVertexAttribBinding(unsigned int index, AttributeBinding binding)
{
    rebindArray(getVertexAttribArray(index), binding, "vertex attribute");
}

Geometry::AttributeBinding Geometry::getNormalBinding() const { return oldBindingOf(getNormalArray()); }
Geometry::AttributeBinding Geometry::getColorBinding() const { return oldBindingOf(getColorArray()); }
Geometry::AttributeBinding Geometry::getSecondaryColorBinding() const { return oldBindingOf(getSecondaryColorArray()); }
Geometry::AttributeBinding Geometry::getFogCoordBinding() const { return oldBindingOf(getFogCoordArray()); }

Geometry::AttributeBinding Geometry::getVertexAttribBinding(unsigned int index) const
{
    return oldBindingOf(getVertexAttribArray(index));
}

void Geometry::setVertexAttribNormalize(unsigned int index, GLboolean normalize)
{
    if (Array* array = getVertexAttribArray(index)) array->setNormalize(normalize);
}

GLboolean Geometry::getVertexAttribNormalize(unsigned int index) const
{
    return getNormalize(getVertexAttribArray(index));
}

Geometry* createTexturedQuadGeometry(const Vec3& corner, const Vec3& width, const Vec3& height, float left,
                                     float bottom, float right, float top)
{
    const Vec3 positions[] = {corner + height, corner, corner + width, corner + width + height};
    const Vec2 coordinates[] = {{left, top}, {left, bottom}, {right, bottom}, {right, top}};
    const GLubyte indices[] = {0, 1, 2, 2, 3, 0};
    const Vec4 white(1, 1, 1, 1);
    Vec3 normal = width ^ height;
    normal.normalize();

    auto* quad = new Geometry;
    quad->setVertexArray(new Vec3Array(4, positions));
    quad->setTexCoordArray(0, new Vec2Array(4, coordinates));
    quad->setColorArray(new Vec4Array(Array::BIND_OVERALL, 1, &white));
    quad->setNormalArray(new Vec3Array(Array::BIND_OVERALL, 1, &normal));
    quad->addPrimitiveSet(new DrawElementsUByte(GL_TRIANGLES, 6, indices));
    return quad;
}

} // namespace osg
