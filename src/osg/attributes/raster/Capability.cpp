#include <osg/Capability>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
Capability::Capability() = default;

Capability::Capability(GLenum capability) : _capability(capability) {}

Capability::Capability(const Capability& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _capability(other._capability)
{}

Capability::~Capability() = default;

int Capability::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &Capability::_capability);
}

void Capability::setCapability(GLenum capability)
{
    if (_capability == capability) return;
    const ReassignToParents move(this);
    _capability = capability;
}

Capabilityi::Capabilityi() = default;

Capabilityi::Capabilityi(GLenum capability, unsigned int index) : Capability(capability), _index(index) {}

Capabilityi::Capabilityi(const Capabilityi& other, const CopyOp& copyop)
    : Capability(other, copyop), _index(other._index)
{}

Capabilityi::~Capabilityi() = default;

int Capabilityi::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &Capabilityi::_index, &Capabilityi::_capability);
}

void Capabilityi::setIndex(unsigned int index)
{
    if (_index == index) return;
    const ReassignToParents move(this);
    _index = index;
}

Enablei::Enablei() = default;

Enablei::Enablei(GLenum capability, unsigned int index) : Capabilityi(capability, index) {}

Enablei::Enablei(const Enablei& other, const CopyOp& copyop) : Capabilityi(other, copyop) {}

Enablei::~Enablei() = default;

void Enablei::apply(State& state) const
{
    if (_capability != GL_NONE) raster::callOrReport(*this, state, &GLExtensions::glEnablei, _capability, _index);
}

Disablei::Disablei() = default;

Disablei::Disablei(GLenum capability, unsigned int index) : Capabilityi(capability, index) {}

Disablei::Disablei(const Disablei& other, const CopyOp& copyop) : Capabilityi(other, copyop) {}

Disablei::~Disablei() = default;

void Disablei::apply(State& state) const
{
    if (_capability != GL_NONE) raster::callOrReport(*this, state, &GLExtensions::glDisablei, _capability, _index);
}

} // namespace osg
