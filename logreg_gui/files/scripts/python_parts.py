"""Templates of the Python functions that find the minimum, and of those that build the terms."""

from logreg_gui.files.scripts.joint_parts import PYTHON_ESTIMATES, PYTHON_NEWTON

SOLVERS = f'''\
@if newton !sklearn joint


{PYTHON_NEWTON}@end
@if newton !sklearn !joint


def hessian(theta, $args):
    m, n = X.shape
    z = X @ theta
    h = $hypothesis
    curvatures = $curvature
    H = (X.T * curvatures) @ X / m
    H[1:, 1:] += lam / m * np.eye(n - 1)  @ plain_penalty free_intercept
    H += lam / m * np.eye(n)  @ plain_penalty !free_intercept
    H += P.T @ P / m  @ balance
@if convex
    return H
@else
    sizes, axes = np.linalg.eigh(H)
    return (axes * np.abs(sizes)) @ axes.T  # made positive, so that steps go downhill
@end


def newton(theta, $args):
    for _ in range(300):
        J, grad = cost(theta, $args), gradient(theta, $args)
@if separable
        if J < $enough:  # every row is on its right side, and theta would only grow
            break
@end
        step = np.linalg.lstsq(hessian(theta, $args), grad, rcond=1e-15)[0]
        while cost(theta - step, $args) > J * (1 + 1e-12):  # too far
            step /= 2
        theta = theta - step
        if step @ grad <= 1e-15 * J:  # nothing is left to gain
            break
    return theta
@end
@if exact quadratic !sklearn !sparse


def least_squares($args):
    """The solution of the normal equation, without forming X'X, which would lose digits."""
    P = np.sqrt(lam) * np.eye(X.shape[1])[1:]  @ plain_penalty free_intercept
    P = np.sqrt(lam) * np.eye(X.shape[1])  @ plain_penalty !free_intercept
    X, y = np.vstack([X, P]), np.r_[y, np.zeros(len(P))]  # the penalty, as more rows  @ penalised
    return np.linalg.lstsq(X, y, rcond=None)[0]
@end
@if exact sklearn !sparse


def fit($args):
@if balance
    # scikit-learn penalises all weights alike, so stretch the axes until P does too.
    _, sizes, axes = np.linalg.svd(np.vstack([P, np.zeros(X.shape[1])]))
    stretch = axes.T * 1e-6 / np.maximum(sizes, 1e-6)
    X, lam = X @ stretch, 1e-12
@end
@if log_loss
    model = LogisticRegression(
        C=1 / lam,  @ shrinks
        C=np.inf,  # no penalty  @ !shrinks
        fit_intercept=False,  # it is among the columns of X  @ !intercept_apart
        solver="newton-cholesky",  @ !joint !separable
        solver="newton-cholesky" if VERSION >= (1, 6) else "newton-cg",  @ joint !separable
        tol=1e-12 if VERSION >= (1, 6) else 1e-5,  @ joint !separable
        solver="lbfgs",  # the Hessian is singular where rows can be split off  @ separable
        tol=1e-12,  @ !joint !separable
        tol=1e-8,  @ separable
        max_iter=10_000,
    )
@else
    model = Ridge(alpha=lam, solver="svd")  @ shrinks intercept_apart
    model = Ridge(alpha=lam, solver="svd", fit_intercept=False)  @ shrinks !intercept_apart
    model = LinearRegression()  @ !shrinks intercept_apart
    model = LinearRegression(fit_intercept=False)  @ !shrinks !intercept_apart
@end
@if joint
{PYTHON_ESTIMATES}@else
@if intercept_apart
    model.fit(X[:, 1:], y)  # it adds the column of ones itself
    return np.r_[model.intercept_, model.coef_.ravel()]
@else
    return stretch @ model.fit(X, y).coef_.ravel()  @ balance
    return model.fit(X, y).coef_.ravel()  @ !balance
@end
@end
@end
'''

TERMS = '''\
@if rows polynomial


def powers():
    """The power of each column of x in each term."""
    return np.array([
$powers
    ])


def terms(x):
    return np.column_stack([np.prod(x[:, p > 0] ** p[p > 0], axis=1) for p in powers()])
@end
@if rows !polynomial


def terms(x):
    return np.column_stack([np.ones(len(x)), x])
@end
@if scaled


def standardise(x):
    mean, sd = x.mean(axis=0), x.std(axis=0)
@if constant
    varies = np.ptp(x, axis=0) > 4e-14 * np.abs(mean)  # a constant column becomes zeros
    sd[~varies] = 1
    return (x - mean) / sd * varies, mean, sd
@else
    return (x - mean) / sd, mean, sd
@end


def scaled_terms(x):
    """X, and the matrix that turns weights on X into theta in the data's units."""
@if polynomial
    x, shift, unit = standardise(x)
@if uncentred
    kept = [$uncentred]  # centring these would bring back a term that is switched off
    x[:, kept] += shift[kept] / unit[kept]
    shift[kept] = 0
@end
@end
    X = terms(x)
    X[:, 1:], mean, sd = standardise(X[:, 1:])
    to_theta = np.diag(np.r_[1, 1 / sd])
    to_theta[0, 1:] = -mean / sd
@if polynomial
    return X, multiplied_out(shift, unit) @ to_theta


def multiplied_out(shift, unit):
    """Each term of (x - shift) / unit, as a column of coefficients on the terms of x."""
    matrix = 1
    for p, s, u in zip(powers().T, shift, unit):
        span = range(p.max() + 1)
        binomial = [[comb(b, a) * (-s) ** max(b - a, 0) / u**b for b in span] for a in span]
        matrix = matrix * np.array(binomial)[np.ix_(p, p)]
    return matrix
@else
    return X, to_theta
@end
@end
@if whiten


def orthonormal(X, to_theta):
    """The same fit on uncorrelated columns, since these depend on each other, or nearly."""
    _, sizes, axes = np.linalg.svd(np.linalg.qr(X, mode="r") / np.sqrt(len(X)))
    rank = np.sum(sizes > $tolerance * sizes[0])
    change = axes[:rank].T / sizes[:rank]
@if shortest
    flat = axes[rank:].T  # along these J stays the same, so slide to the smallest theta
    change -= flat @ np.linalg.lstsq(to_theta @ flat, to_theta @ change, rcond=1e-13)[0]
@end
    return X @ change, to_theta @ change
@end
@if balance


def orthonormal(X, to_theta, lam):
    """The same J in coordinates that keep its digits. There the penalty is |P theta|^2 / 2m."""
    m, n = X.shape
@if raw_penalty
    P = np.sqrt(lam) * to_theta[1:]  # lambda acts on theta in the data's units  @ free_intercept
    P = np.sqrt(lam) * to_theta  # lambda acts on theta in the data's units  @ !free_intercept
@else
    P = np.sqrt(lam) * np.eye(n)[1:]  @ free_intercept
    P = np.sqrt(lam) * np.eye(n)  @ !free_intercept
@end
    # Gauss-Jordan elimination on the columns. The largest entry goes first, so that small
    # rows keep their digits.
    A, change, todo = np.vstack([X, P]), np.eye(n), np.ones(n)
    for _ in range(n):
        i, j = np.unravel_index(np.argmax(np.abs(A * todo)), A.shape)
        row, todo[j] = A[i].copy(), 0
        for matrix in (A, change):
            column = matrix[:, j] / row[j]
            matrix -= np.outer(column, row)
            matrix[:, j] = column
    Q, R = np.linalg.qr(A)
    return Q[:m], Q[m:], to_theta @ change @ np.linalg.inv(R)
@end
'''
