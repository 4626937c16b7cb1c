"""Templates of the functions that minimise a J with the L1 penalty, in each language."""

PYTHON = '''\
@if sparse !by_hand !sklearn


def loss_gradient(theta, X, y):
    z = X @ theta
    h = $hypothesis
    return X.T @ ($slope) / len(y)


def strengths(X, lam):
    """What a unit of each weight adds to J."""
    m, n = X.shape
    return lam / m * np.r_[0, np.ones(n - 1)]  @ free_intercept
    return lam / m * np.ones(n)  @ !free_intercept
@end
@if sparse descent


def gradient_descent(theta, X, y, lam, alpha, iterations):
    pull = alpha * strengths(X, lam)
    for _ in range(iterations):
        moved = theta - alpha * loss_gradient(theta, X, y)
        theta = moved - np.clip(moved, -pull, pull)  # the soft threshold
    return theta
@end
@if sparse exact !sklearn


def proximal_newton(theta, X, y, lam):
    m, n = X.shape
    for _ in range(300):
        J, z = cost(theta, X, y, lam), X @ theta
        h = $hypothesis
        A = (X.T * np.sqrt(($curvature) / m)).T  # the loss's Hessian is A'A
        damping = 1e-11 * np.linalg.norm(A, axis=0) + 1e-100  # for terms that repeat others
        R = np.linalg.qr(np.vstack([A, np.diag(damping)]), mode="r")
        new = model_minimum(theta, loss_gradient(theta, X, y), R, strengths(X, lam))
        while cost(new, X, y, lam) > J * (1 + 1e-12):  # too far
            new = theta + (new - theta) / 4
        theta = new
        if J - cost(theta, X, y, lam) <= 1e-15 * J:  # nothing is left to gain
            break
    return theta


def model_minimum(theta, grad, R, s):
    """Of the loss's quadratic model plus the penalty, which is linear once the signs are known."""
    new, signs = theta.copy(), np.sign(theta) * (s > 0)
    for _ in range(20 * len(theta)):
        on = (signs != 0) | (s == 0)
        slopes = grad + R.T @ (R @ (new - theta)) + s * signs
        inverse = np.linalg.inv(np.linalg.qr(R[:, on], mode="r"))
        move = np.zeros(len(theta))
        move[on] = -inverse @ (inverse.T @ slopes[on])
        crossing = np.flatnonzero((new + move) * signs < 0)
        if len(crossing):  # stop at the first weight to reach 0, and drop it
            j = crossing[np.argmax(new[crossing] / move[crossing])]
            new -= new[j] / move[j] * move
            new[j] = signs[j] = 0
            continue
        new += move
        slopes = grad + R.T @ (R @ (new - theta))
        excess = (np.abs(slopes) - s * (1 + 1e-9)) * ~on
        j = np.argmax(excess)
        if excess[j] <= 0:  # no weight at 0 has a slope that outweighs the penalty
            break
        signs[j] = -np.sign(slopes[j])
    return new
@end
@if sparse exact sklearn


def fit(X, y, lam):
@if !shrinks
    model = LogisticRegression(C=np.inf, fit_intercept=False, tol=1e-12)  @ log_loss
    model = LinearRegression(fit_intercept=False)  @ !log_loss
@end
@if log_loss shrinks
    model = LogisticRegression(
        C=1 / lam,
        **({"l1_ratio": 1} if VERSION >= (1, 8) else {"penalty": "l1"}),
        solver="liblinear",
        intercept_scaling=1e6,  # or it would penalise the intercept too  @ intercept_apart
        fit_intercept=False,  # it is among the columns of X  @ !intercept_apart
        tol=1e-10,
        max_iter=1000,
        random_state=0,
    )
@end
@if !log_loss shrinks
    model = Lasso(
        alpha=lam / len(y),
        fit_intercept=False,  # it is among the columns of X  @ !intercept_apart
        precompute=True,
        tol=1e-12,
        max_iter=10_000_000,
    )
@end
@if intercept_apart
    mean = X[:, 1:].mean(axis=0)  # centring moves the intercept alone, and speeds the search
    weights = model.fit(X[:, 1:] - mean, y).coef_.ravel()
    return np.r_[model.intercept_ - mean @ weights, weights] + 0.0
@else
    return model.fit(X, y).coef_.ravel() + 0.0
@end
@end
'''

OCTAVE = r"""@if sparse !by_hand

% What a unit of each weight adds to J.
function s = loglab_strengths(X, lambda)
  s = lambda / rows(X) * ones(columns(X), 1);
  s(1) = 0;  @ free_intercept
end
@end
@if sparse descent

function theta = loglab_gradientDescent(theta, X, y, lambda, alpha, iterations)
  pull = alpha * loglab_strengths(X, lambda);
  for iteration = 1:iterations
    [~, grad] = loglab_costFunction(theta, X, y, lambda);
    moved = theta - alpha * grad;
    theta = moved - min(max(moved, -pull), pull);  % the soft threshold
  end
end
@end
@if sparse exact

function theta = loglab_proximalNewton(theta, X, y, lambda)
  warning("off", "Octave:nearly-singular-matrix", "local");  % raw terms make R look so
  warning("off", "Octave:singular-matrix", "local");
  for iteration = 1:300
    [J, grad] = loglab_costFunction(theta, X, y, lambda);
    z = X * theta;
    h = $hypothesis;
    A = X .* sqrt(($curvature) / rows(X));  % the loss's Hessian is A'A
    damping = 1e-11 * sqrt(sumsq(A, 1)) + 1e-100;  % for terms that repeat others
    [~, R] = qr([A; diag(damping)], 0);
    new = loglab_modelMinimum(theta, grad, R, loglab_strengths(X, lambda));
    while loglab_costFunction(new, X, y, lambda) > J * (1 + 1e-12)  % too far
      new = theta + (new - theta) / 4;
    end
    theta = new;
    if J - loglab_costFunction(theta, X, y, lambda) <= 1e-15 * J  % nothing is left to gain
      break;
    end
  end
end

% Of the loss's quadratic model plus the penalty, which is linear once the signs are known.
function new = loglab_modelMinimum(theta, grad, R, s)
  new = theta;
  signs = sign(theta) .* (s > 0);
  for iteration = 1:20 * numel(theta)
    on = signs ~= 0 | s == 0;
    slopes = grad + R' * (R * (new - theta)) + s .* signs;
    move = zeros(size(theta));
    if any(on)
      [~, T] = qr(R(:, on), 0);
      move(on) = -inv(T) * (inv(T)' * slopes(on));
    end
    crossing = find((new + move) .* signs < 0);
    if ~isempty(crossing)  % stop at the first weight to reach 0, and drop it
      [share, k] = min(-new(crossing) ./ move(crossing));
      new += share * move;
      new(crossing(k)) = signs(crossing(k)) = 0;
      continue;
    end
    new += move;
    slopes = grad + R' * (R * (new - theta));
    [excess, j] = max((abs(slopes) - s * (1 + 1e-9)) .* ~on);
    if excess <= 0  % no weight at 0 has a slope that outweighs the penalty
      break;
    end
    signs(j) = -sign(slopes(j));
  end
end
@end
"""
