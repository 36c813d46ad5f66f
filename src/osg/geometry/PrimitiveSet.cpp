#include <osg/PrimitiveSet>

#include "IndexRange.h"

#include <osg/State>

#include <algorithm>

namespace osg
{
namespace
{

template<class Visit> void forEachRun(const DrawArrayLengths& set, Visit visit)
{
    GLuint first = set.getFirst();
    for (const GLsizei length : set)
    {
        visit(GLint(first), length);
        first += std::max(length, 0);
    }
}

template<class Visit> void forEachRun(const MultiDrawArrays& set, Visit visit)
{
    const std::size_t runs = std::min(set.getFirsts().size(), set.getCounts().size());
    for (std::size_t i = 0; i < runs; ++i) visit(set.getFirsts()[i], set.getCounts()[i]);
}

template<class Set, class Functor> void sendRuns(const Set& set, Functor& functor)
{
    forEachRun(set, [&](GLint first, GLsizei count) { functor.drawArrays(set.getMode(), first, count); });
}

template<class Set> void drawRuns(const Set& set, State& state)
{
    forEachRun(set, [&](GLint first, GLsizei count) {
        state.glDrawArraysInstanced(set.getMode(), first, count, set.getNumInstances());
    });
}

template<class Set> unsigned sumOfRuns(const Set& set)
{
    unsigned sum = 0;
    forEachRun(set, [&](GLint, GLsizei count) { sum += std::max(count, 0); });
    return sum;
}

} // namespace

PrimitiveSet::PrimitiveSet(Type type, GLenum mode, int numInstances)
    : _primitiveType(type), _numInstances(numInstances), _mode(mode)
{}

PrimitiveSet::PrimitiveSet(const PrimitiveSet& other, const CopyOp& copyop)
    : BufferData(other, copyop), _primitiveType(other._primitiveType), _numInstances(other._numInstances),
      _mode(other._mode)
{}

PrimitiveSet::~PrimitiveSet() = default;

bool PrimitiveSet::isSameKindAs(const Object* other) const { return dynamic_cast<const PrimitiveSet*>(other); }

unsigned int PrimitiveSet::getNumPrimitives() const { return geometry::countPrimitives(_mode, getNumIndices(), 1); }

DrawArrays::DrawArrays(GLenum mode, GLint first, GLsizei count, int numInstances)
    : PrimitiveSet(DrawArraysPrimitiveType, mode, numInstances), _first(first), _count(count)
{}

DrawArrays::DrawArrays(const DrawArrays& other, const CopyOp& copyop)
    : PrimitiveSet(other, copyop), _first(other._first), _count(other._count)
{}

DrawArrays::~DrawArrays() = default;

void DrawArrays::set(GLenum mode, GLint first, GLsizei count)
{
    setMode(mode);
    setFirst(first);
    setCount(count);
}

void DrawArrays::draw(State& state, bool) const { state.glDrawArraysInstanced(_mode, _first, _count, _numInstances); }
void DrawArrays::accept(PrimitiveFunctor& functor) const { functor.drawArrays(_mode, _first, _count); }
void DrawArrays::accept(PrimitiveIndexFunctor& functor) const { functor.drawArrays(_mode, _first, _count); }

DrawArrayLengths::DrawArrayLengths(GLenum mode, GLint first, unsigned int numLengths)
    : PrimitiveSet(DrawArrayLengthsPrimitiveType, mode), vector_type(numLengths), _first(first)
{}

DrawArrayLengths::DrawArrayLengths(GLenum mode, GLint first, unsigned int numLengths, const GLsizei* lengths)
    : PrimitiveSet(DrawArrayLengthsPrimitiveType, mode), vector_type(lengths, lengths + numLengths), _first(first)
{}

DrawArrayLengths::DrawArrayLengths(const DrawArrayLengths& other, const CopyOp& copyop)
    : PrimitiveSet(other, copyop), vector_type(other), _first(other._first)
{}

DrawArrayLengths::~DrawArrayLengths() = default;

void DrawArrayLengths::draw(State& state, bool) const { drawRuns(*this, state); }
void DrawArrayLengths::accept(PrimitiveFunctor& functor) const { sendRuns(*this, functor); }
void DrawArrayLengths::accept(PrimitiveIndexFunctor& functor) const { sendRuns(*this, functor); }
unsigned int DrawArrayLengths::getNumIndices() const { return sumOfRuns(*this); }
unsigned int DrawArrayLengths::getNumPrimitives() const
{
    return geometry::countPrimitives(_mode, getNumIndices(), size());
}

DrawElements::~DrawElements() = default;
DrawElementsUByte::~DrawElementsUByte() = default;
DrawElementsUShort::~DrawElementsUShort() = default;
DrawElementsUInt::~DrawElementsUInt() = default;

ElementBufferObject* DrawElements::getElementBufferObject()
{
    return dynamic_cast<ElementBufferObject*>(_bufferObject.get());
}

const ElementBufferObject* DrawElements::getElementBufferObject() const
{
    return dynamic_cast<const ElementBufferObject*>(_bufferObject.get());
}

void DrawElements::drawIndices(State& state, GLenum type) const
{
    // Read from memory, where State can check and convert them.
    state.getCurrentVertexArrayState()->bind(state);
    state.unbindElementBufferObject();
    state.glDrawElementsInstanced(_mode, GLsizei(getNumIndices()), type, getDataPointer(), _numInstances);
}

MultiDrawArrays::MultiDrawArrays(GLenum mode) : PrimitiveSet(MultiDrawArraysPrimitiveType, mode) {}

MultiDrawArrays::MultiDrawArrays(const MultiDrawArrays& other, const CopyOp& copyop)
    : PrimitiveSet(other, copyop), _firsts(other._firsts), _counts(other._counts)
{}

void MultiDrawArrays::add(GLint first, GLsizei count)
{
    _firsts.push_back(first);
    _counts.push_back(count);
    dirty();
}

void MultiDrawArrays::setFirsts(const Firsts& firsts) { setDrawProperty(_firsts, firsts); }
void MultiDrawArrays::setCounts(const Counts& counts) { setDrawProperty(_counts, counts); }

void MultiDrawArrays::draw(State& state, bool) const { drawRuns(*this, state); }
void MultiDrawArrays::accept(PrimitiveFunctor& functor) const { sendRuns(*this, functor); }
void MultiDrawArrays::accept(PrimitiveIndexFunctor& functor) const { sendRuns(*this, functor); }
unsigned int MultiDrawArrays::getNumIndices() const { return sumOfRuns(*this); }
unsigned int MultiDrawArrays::getNumPrimitives() const
{
    return geometry::countPrimitives(_mode, getNumIndices(), _firsts.size());
}

unsigned int MultiDrawArrays::index(unsigned int position) const
{
    for (std::size_t run = 0; run < std::min(_firsts.size(), _counts.size()); ++run)
    {
        const unsigned length = std::max(_counts[run], 0);
        if (position < length) return _firsts[run] + position;
        position -= length;
    }
    return 0;
}

void MultiDrawArrays::offsetIndices(int offset)
{
    for (GLint& first : _firsts) first += offset;
    dirty();
}

} // namespace osg
