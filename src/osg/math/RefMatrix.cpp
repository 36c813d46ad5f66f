#include <osg/Matrix>

namespace osg
{

RefMatrixd::~RefMatrixd() = default;
Object* RefMatrixd::cloneType() const { return new RefMatrixd; }
Object* RefMatrixd::clone(const CopyOp&) const { return new RefMatrixd(*this); }
bool RefMatrixd::isSameKindAs(const Object* obj) const { return dynamic_cast<const RefMatrixd*>(obj) != nullptr; }

RefMatrixf::~RefMatrixf() = default;
Object* RefMatrixf::cloneType() const { return new RefMatrixf; }
Object* RefMatrixf::clone(const CopyOp&) const { return new RefMatrixf(*this); }
bool RefMatrixf::isSameKindAs(const Object* obj) const { return dynamic_cast<const RefMatrixf*>(obj) != nullptr; }

} // namespace osg
