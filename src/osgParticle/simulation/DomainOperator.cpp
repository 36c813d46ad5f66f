#include <osgParticle/DomainOperator>

namespace osgParticle
{
DomainOperator::DomainOperator(const DomainOperator& other, const osg::CopyOp& copyop)
    : Operator(other, copyop), _domains(other._domains)
{}

void DomainOperator::computeNewBasis(const osg::Vec3& u, const osg::Vec3& v, osg::Vec3& s1, osg::Vec3& s2)
{
    // The dual basis: each lies in the plane, at right angles to the other side.
    const osg::Vec3 normal = u ^ v;
    const osg::Vec3 scaled = normal / normal.length2();
    s1 = v ^ scaled;
    s2 = scaled ^ u;
}

void DomainOperator::deriveFromCorners(Domain& domain)
{
    const osg::Vec3 &v1 = domain.v1, &v2 = domain.v2, &v3 = domain.v3;
    switch (domain.type)
    {
    case Domain::LINE_DOMAIN: domain.r1 = (v2 - v1).length(); return;
    case Domain::DISK_DOMAIN: return domain.plane.set(v2, v1);
    case Domain::TRI_DOMAIN:
        domain.plane.set(v1, v2, v3);
        return computeNewBasis(v2 - v1, v3 - v1, domain.s1, domain.s2);
    case Domain::RECT_DOMAIN:
        domain.plane.set(v1, v1 + v2, v1 + v3);
        return computeNewBasis(v2, v3, domain.s1, domain.s2);
    default: return;
    }
}

void DomainOperator::add(Domain::Type type, const osg::Vec3& v1, const osg::Vec3& v2, const osg::Vec3& v3, float r1,
                         float r2)
{
    Domain domain(type);
    domain.v1 = v1;
    domain.v2 = v2;
    domain.v3 = v3;
    domain.r1 = r1;
    domain.r2 = r2;
    deriveFromCorners(domain);
    addDomain(domain);
}

void DomainOperator::addPlaneDomain(const osg::Plane& plane)
{
    _domains.emplace_back(Domain::PLANE_DOMAIN).plane = plane;
}

void DomainOperator::removeDomain(unsigned int i)
{
    if (i < getNumDomains()) _domains.erase(std::next(_domains.begin(), i));
}

void DomainOperator::transform(Domain& domain, const osg::Matrix& matrix)
{
    if (domain.type == Domain::PLANE_DOMAIN) return domain.plane.transform(matrix);
    if (domain.type == Domain::BOX_DOMAIN)
    {
        osg::BoundingBox around;
        for (unsigned i = 0; i < 8; ++i) around.expandBy(osg::BoundingBox(domain.v1, domain.v2).corner(i) * matrix);
        domain.v1 = around._min;
        domain.v2 = around._max;
        return;
    }

    domain.v1 = domain.v1 * matrix;
    if (domain.type == Domain::DISK_DOMAIN)
    {
        domain.plane.transform(matrix);
        domain.v2 = domain.plane.getNormal();
    }
    else if (domain.type == Domain::RECT_DOMAIN)
        for (osg::Vec3* side : {&domain.v2, &domain.v3}) *side = osg::Matrix::transform3x3(*side, matrix);
    else
        for (osg::Vec3* corner : {&domain.v2, &domain.v3}) *corner = *corner * matrix;
    deriveFromCorners(domain);
}

void DomainOperator::beginOperate(Program* program)
{
    // There is a backup already if the operator is in its program twice.
    if (program->getReferenceFrame() != Program::RELATIVE_RF || !_backupDomains.empty()) return;
    const osg::Matrix& toWorld = program->getLocalToWorldMatrix();
    if (toWorld.isIdentity()) return;
    _backupDomains = _domains;
    for (Domain& domain : _domains) transform(domain, toWorld);
}

void DomainOperator::endOperate()
{
    if (!_backupDomains.empty()) _domains.swap(_backupDomains);
    _backupDomains.clear();
}

void DomainOperator::operate(Particle* particle, double dt)
{
    for (const Domain& domain : _domains)
    {
        switch (domain.type)
        {
        case Domain::POINT_DOMAIN: handlePoint(domain, particle, dt); break;
        case Domain::LINE_DOMAIN: handleLineSegment(domain, particle, dt); break;
        case Domain::TRI_DOMAIN: handleTriangle(domain, particle, dt); break;
        case Domain::RECT_DOMAIN: handleRectangle(domain, particle, dt); break;
        case Domain::PLANE_DOMAIN: handlePlane(domain, particle, dt); break;
        case Domain::SPHERE_DOMAIN: handleSphere(domain, particle, dt); break;
        case Domain::BOX_DOMAIN: handleBox(domain, particle, dt); break;
        case Domain::DISK_DOMAIN: handleDisk(domain, particle, dt); break;
        case Domain::UNDEFINED_DOMAIN: break;
        }
    }
}

void DomainOperator::ignore(const std::string& shape)
{
    if (std::ranges::find(_reportedShapes, shape) != _reportedShapes.end()) return;
    _reportedShapes.push_back(shape);
    OSG_NOTICE << "The " << className() << " \"" << getName() << "\" passes over its " << shape
               << " domain: it cannot use that shape." << std::endl;
}
} // namespace osgParticle
