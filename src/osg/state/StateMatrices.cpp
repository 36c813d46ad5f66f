#include <osg/State>

#include "osg/pipeline/Pipeline.h"
#include "osg/pipeline/UniformLayouts.h"

namespace osg
{
void State::setInitialViewMatrix(const RefMatrix* matrix)
{
    _initialViewMatrix = matrix ? matrix : _identity.get();
    _initialInverseViewMatrix.invert(*_initialViewMatrix);
    _fixedFunctionState->markChanged(pipeline::partBit(pipeline::PartView));
}

void State::applyProjectionMatrix(const RefMatrix* matrix)
{
    if (!matrix) matrix = _identity.get();
    if (matrix == _projection.get()) return;
    _projection = matrix;
    matrixChanged(pipeline::PartProjection);
}

void State::applyModelViewMatrix(const RefMatrix* matrix)
{
    if (!matrix) matrix = _identity.get();
    if (matrix == _modelView.get()) return;
    _modelView = matrix;
    matrixChanged(pipeline::PartModelView);
}

void State::applyModelViewMatrix(const Matrix& matrix)
{
    _modelViewCache->set(matrix);
    _modelView = _modelViewCache;
    matrixChanged(pipeline::PartModelView);
}

void State::matrixChanged(unsigned int part)
{
    _fixedFunctionState->markChanged(pipeline::partBit(part));
    if (_useModelViewAndProjectionUniforms) updateModelViewAndProjectionMatrixUniforms();
    _pipeline->keepApplicationCodeCurrent();
}

void State::updateModelViewAndProjectionMatrixUniforms()
{
    _modelViewMatrixUniform->set(Matrixf(*_modelView));
    _projectionMatrixUniform->set(Matrixf(*_projection));
    _modelViewProjectionMatrixUniform->set(Matrixf(*_modelView * *_projection));
    _normalMatrixUniform->set(pipeline::normalMatrixOf(*_modelView));
}

void State::applyModelViewAndProjectionUniformsIfRequired() { _pipeline->uploadMatricesToUserProgram(); }

Polytope State::getViewFrustum() const
{
    Polytope frustum;
    frustum.setToUnitFrustum();
    frustum.transformProvidingInverse(*_modelView * *_projection);
    return frustum;
}
} // namespace osg
