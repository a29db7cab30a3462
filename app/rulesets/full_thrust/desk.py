def lay_out(*given: object) -> None:
    return None
